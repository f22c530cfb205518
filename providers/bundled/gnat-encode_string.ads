with System.WCh_Con;
generic
   Encoding_Method : System.WCh_Con.WC_Encoding_Method;
package GNAT.Encode_String with Pure is
   function Encode_Wide_String (S : Wide_String) return String;
   procedure Encode_Wide_String (S : Wide_String; Result : out String; Length : out Natural);
   procedure Encode_Wide_Character (Char : Wide_Character; Result : in out String; Ptr : in out Natural);
   function Encode_Wide_Wide_String (S : Wide_Wide_String) return String;
   procedure Encode_Wide_Wide_String (S : Wide_Wide_String; Result : out String; Length : out Natural);
   procedure Encode_Wide_Wide_Character
     (Char : Wide_Wide_Character;
      Result : in out String;
      Ptr : in out Natural);
end GNAT.Encode_String;
