package GNAT.Directory_Operations is
   subtype Dir_Name_Str is String;
   subtype Path_Name is String;
   type Dir_Type is limited private;
   Null_Dir : constant Dir_Type;
   Directory_Error : exception;
   Dir_Separator : constant Character := '/';
   type Path_Style is (UNIX, DOS, System_Default);
   type Environment_Style is (UNIX, DOS, Both, System_Default);

   procedure Change_Dir (Dir_Name : Dir_Name_Str);
   procedure Make_Dir (Dir_Name : Dir_Name_Str);
   procedure Remove_Dir (Dir_Name : Dir_Name_Str; Recursive : Boolean := False);
   function Get_Current_Dir return Dir_Name_Str;
   procedure Get_Current_Dir (Dir : out Dir_Name_Str; Last : out Natural);
   function Dir_Name (Path : Path_Name) return Dir_Name_Str;
   function Base_Name (Path : Path_Name; Suffix : String := "") return String;
   function File_Extension (Path : Path_Name) return String;
   function File_Name (Path : Path_Name) return String;
   function Format_Pathname (Path : Path_Name; Style : Path_Style := System_Default) return Path_Name;
   function Expand_Path (Path : Path_Name; Mode : Environment_Style := System_Default) return Path_Name;
   procedure Open (Dir : out Dir_Type; Dir_Name : Dir_Name_Str);
   procedure Close (Dir : in out Dir_Type);
   function Is_Open (Dir : Dir_Type) return Boolean;
   procedure Read (Dir : Dir_Type; Str : out String; Last : out Natural);
   function Read_Is_Thread_Safe return Boolean;
private
   type Dir_Type is null record;
   Null_Dir : constant Dir_Type := (null record);
end GNAT.Directory_Operations;
