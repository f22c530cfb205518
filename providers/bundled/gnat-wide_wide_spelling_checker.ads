package GNAT.Wide_Wide_Spelling_Checker with Pure is
   function Is_Bad_Spelling_Of (Found, Expect : Wide_Wide_String) return Boolean;
end GNAT.Wide_Wide_Spelling_Checker;
