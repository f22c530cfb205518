package GNAT.SSE is
   VECTOR_BYTES, VECTOR_ALIGN : constant := 16;
   type Float32 is new Float;
   type Float64 is new Long_Float;
   type Integer64 is new Long_Long_Integer;
end GNAT.SSE;
