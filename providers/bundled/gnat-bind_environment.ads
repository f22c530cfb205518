package GNAT.Bind_Environment with Pure is
   function Get (Key : String) return String;
end GNAT.Bind_Environment;
