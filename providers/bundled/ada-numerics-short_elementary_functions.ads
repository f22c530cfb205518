with Ada.Numerics.Generic_Elementary_Functions;
package Ada.Numerics.Short_Elementary_Functions is
  new Ada.Numerics.Generic_Elementary_Functions (Short_Float)
  with Pure;
