package GNAT.Byte_Order_Mark is
   type BOM_Kind is (UTF8_All, UTF16_LE, UTF16_BE, UTF32_LE, UTF32_BE, UCS4_BE, UCS4_LE, UCS4_2143, UCS4_3412, Unknown);
   procedure Read_BOM (Str : String; Len : out Natural; BOM : out BOM_Kind; XML_Support : Boolean := False);
end GNAT.Byte_Order_Mark;
