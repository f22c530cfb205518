package GNAT with Pure is
   type Bucket_Range_Type is mod 2 ** 32;
   Iterated, Iterator_Exhausted, Not_Created : exception;
end GNAT;
