package GNAT.Wide_Spelling_Checker with Pure is
   function Is_Bad_Spelling_Of (Found, Expect : Wide_String) return Boolean;
end GNAT.Wide_Spelling_Checker;
