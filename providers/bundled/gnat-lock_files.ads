package GNAT.Lock_Files with Preelaborate is
   subtype Path_Name is String;
   Lock_Error : exception;
   procedure Lock_File
     (Directory, Lock_File_Name : Path_Name;
      Wait : Duration := 1.0;
      Retries : Natural := Natural'Last);
   procedure Unlock_File (Directory, Lock_File_Name : Path_Name);
   procedure Lock_File
     (Lock_File_Name : Path_Name;
      Wait : Duration := 1.0;
      Retries : Natural := Natural'Last);
   procedure Unlock_File (Lock_File_Name : Path_Name);
end GNAT.Lock_Files;
