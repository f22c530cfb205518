package GNAT.Case_Util with Pure is
   function To_Upper (A : Character) return Character;
   function To_Upper (A : String) return String;
   procedure To_Upper (A : in out String);
   function To_Lower (A : Character) return Character;
   function To_Lower (A : String) return String;
   procedure To_Lower (A : in out String);
   function To_Mixed (A : String) return String;
   procedure To_Mixed (A : in out String);
end GNAT.Case_Util;
