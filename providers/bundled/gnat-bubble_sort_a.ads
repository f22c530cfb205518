package GNAT.Bubble_Sort_A with Preelaborate is
   type Move_Procedure is access procedure (From, To : Natural);
   type Lt_Function is access function (Op1, Op2 : Natural) return Boolean;
   procedure Sort (N : Natural; Move : Move_Procedure; Lt : Lt_Function);
end GNAT.Bubble_Sort_A;
