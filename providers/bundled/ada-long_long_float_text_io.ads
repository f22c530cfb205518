with Ada.Text_IO;
package Ada.Long_Long_Float_Text_IO is new Ada.Text_IO.Float_IO (Long_Long_Float);
