with Ada.Numerics.Long_Long_Real_Arrays;
with Ada.Numerics.Long_Long_Complex_Types;
with Ada.Numerics.Generic_Complex_Arrays;
package Ada.Numerics.Long_Long_Complex_Arrays is
  new Ada.Numerics.Generic_Complex_Arrays (Long_Long_Real_Arrays, Long_Long_Complex_Types)
  with Pure;
