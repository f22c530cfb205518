with System;
package Interfaces.Packed_Decimal is
   subtype Byte_Length is Positive range 1 .. 10;
   subtype D32 is Positive range 1 .. 9;
   subtype D64 is Positive range 10 .. 18;
   Packed_Size : constant array (1 .. 18) of Byte_Length := (1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7, 8, 8, 9, 9, 10);
   function Packed_To_Int32 (P : System.Address; D : D32) return Integer_32;
   procedure Int32_To_Packed (V : Integer_32; P : System.Address; D : D32);
   function Packed_To_Int64 (P : System.Address; D : D64) return Integer_64;
   procedure Int64_To_Packed (V : Integer_64; P : System.Address; D : D64);
end Interfaces.Packed_Decimal;
