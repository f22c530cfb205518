package GNAT.Current_Exception with Pure is
   function Exception_Information return String;
   function Exception_Message return String;
   function Exception_Name return String;
end GNAT.Current_Exception;
