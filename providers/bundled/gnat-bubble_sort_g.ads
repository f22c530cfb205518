generic
   with procedure Move (From, To : Natural);
   with function Lt (Op1, Op2 : Natural) return Boolean;
package GNAT.Bubble_Sort_G with Pure is
   procedure Sort (N : Natural);
end GNAT.Bubble_Sort_G;
