package Ada.Command_Line.Environment is
   function Environment_Count return Natural;
   function Environment_Value (Number : Positive) return String;
end Ada.Command_Line.Environment;
