with Ada.Wide_Wide_Text_IO;
package Ada.Long_Long_Float_Wide_Wide_Text_IO is new Ada.Wide_Wide_Text_IO.Float_IO (Long_Long_Float);
