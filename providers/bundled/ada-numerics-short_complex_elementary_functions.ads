with Ada.Numerics.Short_Complex_Types;
with Ada.Numerics.Generic_Complex_Elementary_Functions;
package Ada.Numerics.Short_Complex_Elementary_Functions is
  new Ada.Numerics.Generic_Complex_Elementary_Functions (Short_Complex_Types)
  with Pure;
