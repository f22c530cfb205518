package System.WCh_Con with Pure is
   type WC_Encoding_Method is range 1 .. 6;
   WCEM_Hex : constant WC_Encoding_Method := 1;
   WCEM_Upper : constant WC_Encoding_Method := 2;
   WCEM_Shift_JIS : constant WC_Encoding_Method := 3;
   WCEM_EUC : constant WC_Encoding_Method := 4;
   WCEM_UTF8 : constant WC_Encoding_Method := 5;
   WCEM_Brackets : constant WC_Encoding_Method := 6;
   subtype WC_ESC_Encoding_Method is WC_Encoding_Method range WCEM_Hex .. WCEM_Hex;
   subtype WC_Upper_Half_Encoding_Method is WC_Encoding_Method range WCEM_Upper .. WCEM_UTF8;
   WC_Encoding_Letters : constant array (WC_Encoding_Method) of Character := "huse8b";
   WC_Longest_Sequence : constant := 12;
   WC_Longest_Sequences : constant array (WC_Encoding_Method) of Natural := (5, 2, 2, 2, 6, 12);

   function Get_WC_Encoding_Method (C : Character) return WC_Encoding_Method;
   function Get_WC_Encoding_Method (S : String) return WC_Encoding_Method;
   function Is_Start_Of_Encoding (C : Character; EM : WC_Encoding_Method) return Boolean;
end System.WCh_Con;
