with System;
package GNAT.Debug_Utilities with Pure is
   Address_64 : constant Boolean := Standard'Address_Size = 64;
   Address_Image_Length : constant := (if Address_64 then 23 else 13);
   subtype Image_String is String (1 .. Address_Image_Length);
   function Image (A : System.Address) return Image_String;
   Address_Image_C_Length : constant := (if Address_64 then 18 else 10);
   subtype Image_C_String is String (1 .. Address_Image_C_Length);
   function Image_C (A : System.Address) return Image_C_String;
   function Image (S : String) return String;
   function Value (S : String) return System.Address;
end GNAT.Debug_Utilities;
