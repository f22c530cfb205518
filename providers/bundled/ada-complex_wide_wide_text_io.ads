with Ada.Numerics.Complex_Types;
with Ada.Wide_Wide_Text_IO.Complex_IO;
package Ada.Complex_Wide_Wide_Text_IO is new Ada.Wide_Wide_Text_IO.Complex_IO (Ada.Numerics.Complex_Types);
