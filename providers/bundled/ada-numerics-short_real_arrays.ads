with Ada.Numerics.Generic_Real_Arrays;
package Ada.Numerics.Short_Real_Arrays is
  new Ada.Numerics.Generic_Real_Arrays (Short_Float)
  with Pure;
