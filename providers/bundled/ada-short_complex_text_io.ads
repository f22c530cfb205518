with Ada.Numerics.Short_Complex_Types;
with Ada.Text_IO.Complex_IO;
package Ada.Short_Complex_Text_IO is new Ada.Text_IO.Complex_IO (Ada.Numerics.Short_Complex_Types);
