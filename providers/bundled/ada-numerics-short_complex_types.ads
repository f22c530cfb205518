with Ada.Numerics.Generic_Complex_Types;
package Ada.Numerics.Short_Complex_Types is
  new Ada.Numerics.Generic_Complex_Types (Short_Float)
  with Pure;
