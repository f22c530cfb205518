with Ada.Text_IO;
package Ada.Strings.Unbounded.Text_IO is
   function Get_Line (File : Ada.Text_IO.File_Type) return Unbounded_String;
   procedure Get_Line (File : Ada.Text_IO.File_Type; Item : out Unbounded_String);
   procedure Put (File : Ada.Text_IO.File_Type; U : Unbounded_String);
   procedure Put_Line (File : Ada.Text_IO.File_Type; U : Unbounded_String);
   function Get_Line return Unbounded_String;
   procedure Get_Line (Item : out Unbounded_String);
   procedure Put (U : Unbounded_String);
   procedure Put_Line (U : Unbounded_String);
end Ada.Strings.Unbounded.Text_IO;
