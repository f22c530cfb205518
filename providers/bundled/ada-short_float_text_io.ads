with Ada.Text_IO;
package Ada.Short_Float_Text_IO is new Ada.Text_IO.Float_IO (Short_Float);
