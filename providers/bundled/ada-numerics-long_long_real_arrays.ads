with Ada.Numerics.Generic_Real_Arrays;
package Ada.Numerics.Long_Long_Real_Arrays is
  new Ada.Numerics.Generic_Real_Arrays (Long_Long_Float)
  with Pure;
