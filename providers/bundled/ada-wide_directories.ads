with Ada.Calendar;
with Ada.IO_Exceptions;
package Ada.Wide_Directories is
   type File_Kind is (Directory, Ordinary_File, Special_File);
   type File_Size is range 0 .. 2 ** 63 - 1;
   type Name_Case_Kind is (Unknown, Case_Sensitive, Case_Insensitive, Case_Preserving);
   type Filter_Type is array (File_Kind) of Boolean;
   type Directory_Entry_Type is limited private;
   type Search_Type is limited private;
   Status_Error : exception renames IO_Exceptions.Status_Error;
   Name_Error : exception renames IO_Exceptions.Name_Error;
   Use_Error : exception renames IO_Exceptions.Use_Error;
   Device_Error : exception renames IO_Exceptions.Device_Error;
   function Current_Directory return Wide_String;
   procedure Set_Directory (Directory : Wide_String);
   procedure Delete_Directory (Directory : Wide_String);
   procedure Delete_Tree (Directory : Wide_String);
   procedure Create_Directory (New_Directory : Wide_String; Form : Wide_String := "");
   procedure Create_Path (New_Directory : Wide_String; Form : Wide_String := "");
   procedure Delete_File (Name : Wide_String);
   procedure Rename (Old_Name, New_Name : Wide_String);
   procedure Copy_File (Source_Name, Target_Name : Wide_String; Form : Wide_String := "");

   function Simple_Name (Name : Wide_String) return Wide_String;
   function Simple_Name (Directory_Entry : Directory_Entry_Type) return Wide_String;
   function Full_Name (Name : Wide_String) return Wide_String;
   function Full_Name (Directory_Entry : Directory_Entry_Type) return Wide_String;
   function Kind (Name : Wide_String) return File_Kind;
   function Kind (Directory_Entry : Directory_Entry_Type) return File_Kind;
   function Size (Name : Wide_String) return File_Size;
   function Size (Directory_Entry : Directory_Entry_Type) return File_Size;
   function Modification_Time (Name : Wide_String) return Ada.Calendar.Time;
   function Modification_Time (Directory_Entry : Directory_Entry_Type) return Ada.Calendar.Time;
   function Containing_Directory (Name : Wide_String) return Wide_String;
   function Extension (Name : Wide_String) return Wide_String;
   function Base_Name (Name : Wide_String) return Wide_String;
   function Compose
     (Containing_Directory : Wide_String := "";
      Name : Wide_String;
      Extension : Wide_String := "") return Wide_String;
   function Name_Case_Equivalence (Name : Wide_String) return Name_Case_Kind;
   function Exists (Name : Wide_String) return Boolean;

   procedure Start_Search
     (Search : in out Search_Type;
      Directory, Pattern : Wide_String;
      Filter : Filter_Type := (others => True));
   procedure End_Search (Search : in out Search_Type);
   function More_Entries (Search : Search_Type) return Boolean;
   procedure Get_Next_Entry (Search : in out Search_Type; Directory_Entry : out Directory_Entry_Type);
   procedure Search
     (Directory, Pattern : Wide_String;
      Filter : Filter_Type := (others => True);
      Process : not null access procedure (Directory_Entry : Directory_Entry_Type));
private
   type Directory_Entry_Type is limited null record;
   type Search_Type is limited null record;
end Ada.Wide_Directories;
