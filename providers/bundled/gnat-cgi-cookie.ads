package GNAT.CGI.Cookie is
   function Count return Natural;
   function Exists (Key : String) return Boolean;
   procedure Set
     (Key, Value : String;
      Comment, Domain : String := "";
      Max_Age : Natural := Natural'Last;
      Path : String := "/";
      Secure : Boolean := False);
   procedure Put_Header (Header : String := Default_Header; Force : Boolean := False);
   function Ok return Boolean;
   function Key (Position : Positive) return String;
   function Value (Position : Positive) return String;
   function Value (Key : String; Required : Boolean := False) return String;
   generic
      with procedure Action (Key, Value : String; Position : Positive; Quit : in out Boolean);
   procedure For_Every_Cookie;
   Cookie_Not_Found : exception;
end GNAT.CGI.Cookie;
