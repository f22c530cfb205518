with System.WCh_Con;
generic
   Encoding_Method : System.WCh_Con.WC_Encoding_Method;
package GNAT.Decode_String with Pure is
   function Decode_Wide_String (S : String) return Wide_String;
   procedure Decode_Wide_String (S : String; Result : out Wide_String; Length : out Natural);
   function Validate_Wide_String (S : String) return Boolean;
   procedure Decode_Wide_Character (Input : String; Ptr : in out Natural; Result : out Wide_Character);
   procedure Next_Wide_Character (Input : String; Ptr : in out Natural);
   procedure Prev_Wide_Character (Input : String; Ptr : in out Natural);
   function Decode_Wide_Wide_String (S : String) return Wide_Wide_String;
   procedure Decode_Wide_Wide_String (S : String; Result : out Wide_Wide_String; Length : out Natural);
   function Validate_Wide_Wide_String (S : String) return Boolean;
   procedure Decode_Wide_Wide_Character
     (Input : String;
      Ptr : in out Natural;
      Result : out Wide_Wide_Character);
   procedure Next_Wide_Wide_Character (Input : String; Ptr : in out Natural);
   procedure Prev_Wide_Wide_Character (Input : String; Ptr : in out Natural);
end GNAT.Decode_String;
