with Ada.Numerics.Long_Long_Complex_Types;
with Ada.Wide_Text_IO.Complex_IO;
package Ada.Long_Long_Complex_Wide_Text_IO is new Ada.Wide_Text_IO.Complex_IO (Ada.Numerics.Long_Long_Complex_Types);
