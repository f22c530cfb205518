with Ada.Numerics.Generic_Complex_Types;
package Ada.Numerics.Long_Long_Complex_Types is
  new Ada.Numerics.Generic_Complex_Types (Long_Long_Float)
  with Pure;
