package GNAT.Spelling_Checker_Generic with Pure is
   generic
      type Char_Type is (<>);
      type String_Type is array (Positive range <>) of Char_Type;
   function Is_Bad_Spelling_Of (Found, Expect : String_Type) return Boolean;
end GNAT.Spelling_Checker_Generic;
