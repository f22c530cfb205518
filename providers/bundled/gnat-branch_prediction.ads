package GNAT.Branch_Prediction with Pure is
   function Expect (Condition, Outcome : Boolean) return Boolean;
   function Likely (Condition : Boolean) return Boolean;
   function Unlikely (Condition : Boolean) return Boolean;
end GNAT.Branch_Prediction;
