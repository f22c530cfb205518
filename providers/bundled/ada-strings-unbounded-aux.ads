package Ada.Strings.Unbounded.Aux with Preelaborate is
   subtype Big_String is String (Positive);
   type Big_String_Access is access all Big_String;
   procedure Get_String (U : Unbounded_String; S : out Big_String_Access; L : out Natural);
end Ada.Strings.Unbounded.Aux;
