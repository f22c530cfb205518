package GNAT.Secondary_Stack_Info is
   function SS_Get_Max return Long_Long_Integer;
end GNAT.Secondary_Stack_Info;
