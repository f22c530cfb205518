with Ada.Wide_Text_IO;
package Ada.Short_Float_Wide_Text_IO is new Ada.Wide_Text_IO.Float_IO (Short_Float);
