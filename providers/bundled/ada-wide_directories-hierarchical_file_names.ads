package Ada.Wide_Directories.Hierarchical_File_Names is
   function Is_Simple_Name (Name : Wide_String) return Boolean;
   function Is_Root_Directory_Name (Name : Wide_String) return Boolean;
   function Is_Parent_Directory_Name (Name : Wide_String) return Boolean;
   function Is_Current_Directory_Name (Name : Wide_String) return Boolean;
   function Is_Full_Name (Name : Wide_String) return Boolean;
   function Is_Relative_Name (Name : Wide_String) return Boolean;
   function Simple_Name (Name : Wide_String) return Wide_String renames Ada.Wide_Directories.Simple_Name;
   function Containing_Directory
     (Name : Wide_String) return Wide_String renames Ada.Wide_Directories.Containing_Directory;
   function Initial_Directory (Name : Wide_String) return Wide_String;
   function Relative_Name (Name : Wide_String) return Wide_String;
   function Compose
     (Directory : Wide_String := "";
      Relative_Name : Wide_String;
      Extension : Wide_String := "") return Wide_String;
end Ada.Wide_Directories.Hierarchical_File_Names;
