package Ada.Strings.UTF_Encoding with Pure is
   type Encoding_Scheme is (UTF_8, UTF_16BE, UTF_16LE);
   subtype UTF_String is String;
   subtype UTF_8_String is String;
   subtype UTF_16_Wide_String is Wide_String;
   Encoding_Error : exception;

   BOM_8 : constant UTF_8_String := Character'Val (239) & Character'Val (187) & Character'Val (191);
   BOM_16BE : constant UTF_String := Character'Val (254) & Character'Val (255);
   BOM_16LE : constant UTF_String := Character'Val (255) & Character'Val (254);
   BOM_16 : constant UTF_16_Wide_String := (1 => Wide_Character'Val (16#FEFF#));

   function Encoding (Item : UTF_String; Default : Encoding_Scheme := UTF_8) return Encoding_Scheme;
end Ada.Strings.UTF_Encoding;
