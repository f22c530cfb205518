with System.WCh_Cnv;
package GNAT.UTF_32_Spelling_Checker with Pure is
   function Is_Bad_Spelling_Of (Found, Expect : System.WCh_Cnv.UTF_32_String) return Boolean;
end GNAT.UTF_32_Spelling_Checker;
