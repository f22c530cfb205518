package GNAT.Time_Stamp is
   function Current_Time return String;
end GNAT.Time_Stamp;
