generic
   with procedure Move (From, To : Natural);
   with function Lt (Op1, Op2 : Natural) return Boolean;
package GNAT.Heap_Sort_G with Pure is
   procedure Sort (N : Natural);
end GNAT.Heap_Sort_G;
