package GNAT.SSE.Vector_Types is
   type m128 is private;
   type m128d is private;
   type m128i is private;
private
   type m128 is array (1 .. 4) of Float32;
   type m128d is array (1 .. 2) of Float64;
   type m128i is array (1 .. 2) of Integer64;
end GNAT.SSE.Vector_Types;
