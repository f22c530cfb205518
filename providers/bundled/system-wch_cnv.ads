with System.WCh_Con;
package System.WCh_Cnv with Pure is
   type UTF_32_Code is range 0 .. 2 ** 31 - 1;
   type UTF_32_String is array (Positive range <>) of UTF_32_Code;
   generic
      with function In_Char return Character;
   function Char_Sequence_To_Wide_Char (C : Character; EM : WCh_Con.WC_Encoding_Method) return Wide_Character;
   generic
      with procedure Out_Char (C : Character);
   procedure Wide_Char_To_Char_Sequence (WC : Wide_Character; EM : WCh_Con.WC_Encoding_Method);
   generic
      with function In_Char return Character;
   function Char_Sequence_To_UTF_32 (C : Character; EM : WCh_Con.WC_Encoding_Method) return UTF_32_Code;
   generic
      with procedure Out_Char (C : Character);
   procedure UTF_32_To_Char_Sequence (Val : UTF_32_Code; EM : WCh_Con.WC_Encoding_Method);
end System.WCh_Cnv;
