package GNAT.Source_Info with Preelaborate is
   function Line return Positive;
   function File return String;
   function Source_Location return String;
   function Enclosing_Entity return String;
   function Compilation_ISO_Date return String;
   function Compilation_Date return String;
   function Compilation_Time return String;
end GNAT.Source_Info;
