package GNAT.Directory_Operations.Iteration is
   generic
      with procedure Action (Item : String; Index : Positive; Quit : in out Boolean);
   procedure Find (Root_Directory : Dir_Name_Str; File_Pattern : String);
   generic
      with procedure Action (Item : String; Index : Positive; Quit : in out Boolean);
   procedure Wildcard_Iterator (Path : Path_Name);
end GNAT.Directory_Operations.Iteration;
