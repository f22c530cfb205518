package System.Regexp is
   type Regexp is private;
   Error_In_Regexp : exception;
   function Compile
     (Pattern : String;
      Glob : Boolean := False;
      Case_Sensitive : Boolean := True) return Regexp;
   function Match (S : String; R : Regexp) return Boolean;
private
   type Regexp is null record;
end System.Regexp;
