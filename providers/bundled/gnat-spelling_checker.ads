package GNAT.Spelling_Checker with Pure is
   function Is_Bad_Spelling_Of (Found, Expect : String) return Boolean;
end GNAT.Spelling_Checker;
