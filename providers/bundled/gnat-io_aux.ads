with Ada.Text_IO;
package GNAT.IO_Aux is
   function File_Exists (Name : String) return Boolean;
   function Get_Line return String;
   function Get_Line (File : Ada.Text_IO.File_Type) return String;
end GNAT.IO_Aux;
