with Ada.Numerics.Short_Real_Arrays;
with Ada.Numerics.Short_Complex_Types;
with Ada.Numerics.Generic_Complex_Arrays;
package Ada.Numerics.Short_Complex_Arrays is
  new Ada.Numerics.Generic_Complex_Arrays (Short_Real_Arrays, Short_Complex_Types)
  with Pure;
