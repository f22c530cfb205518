with Ada.Numerics.Short_Complex_Types;
with Ada.Wide_Text_IO.Complex_IO;
package Ada.Short_Complex_Wide_Text_IO is new Ada.Wide_Text_IO.Complex_IO (Ada.Numerics.Short_Complex_Types);
