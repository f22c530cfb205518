package Ada.Locales with Preelaborate is
   type Language_Code is new String (1 .. 3);
   type Country_Code is new String (1 .. 2);
   Language_Unknown : constant Language_Code := "und";
   Country_Unknown : constant Country_Code := "ZZ";
   function Language return Language_Code;
   function Country return Country_Code;
end Ada.Locales;
