with Ada.Wide_Wide_Text_IO;
package Ada.Strings.Wide_Wide_Unbounded.Wide_Wide_Text_IO is
   function Get_Line (File : Ada.Wide_Wide_Text_IO.File_Type) return Unbounded_Wide_Wide_String;
   procedure Get_Line (File : Ada.Wide_Wide_Text_IO.File_Type; Item : out Unbounded_Wide_Wide_String);
   procedure Put (File : Ada.Wide_Wide_Text_IO.File_Type; U : Unbounded_Wide_Wide_String);
   procedure Put_Line (File : Ada.Wide_Wide_Text_IO.File_Type; U : Unbounded_Wide_Wide_String);
   function Get_Line return Unbounded_Wide_Wide_String;
   procedure Get_Line (Item : out Unbounded_Wide_Wide_String);
   procedure Put (U : Unbounded_Wide_Wide_String);
   procedure Put_Line (U : Unbounded_Wide_Wide_String);
end Ada.Strings.Wide_Wide_Unbounded.Wide_Wide_Text_IO;
