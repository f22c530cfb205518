with Ada.Strings.Text_Buffers;
package Ada.Numerics.Big_Numbers.Big_Integers with Preelaborate is
   type Big_Integer is private with Integer_Literal => From_Universal_Image, Put_Image => Put_Image;
   function Is_Valid (Arg : Big_Integer) return Boolean;
   subtype Valid_Big_Integer is Big_Integer;
   subtype Big_Positive is Big_Integer;
   subtype Big_Natural is Big_Integer;

   function To_Big_Integer (Arg : Integer) return Valid_Big_Integer;
   function To_Integer (Arg : Valid_Big_Integer) return Integer;
   function To_String (Arg : Valid_Big_Integer; Width : Field := 0; Base : Number_Base := 10) return String;
   function From_Universal_Image (Arg : String) return Valid_Big_Integer;
   function "mod" (L, R : Valid_Big_Integer) return Valid_Big_Integer;
   function "rem" (L, R : Valid_Big_Integer) return Valid_Big_Integer;
   function "**" (L : Valid_Big_Integer; R : Natural) return Valid_Big_Integer;
   function Greatest_Common_Divisor (L, R : Valid_Big_Integer) return Big_Positive;
   function In_Range (Arg, Low, High : Valid_Big_Integer) return Boolean;
   function From_String (Arg : String) return Valid_Big_Integer;
   procedure Put_Image
     (Buffer : in out Ada.Strings.Text_Buffers.Root_Buffer_Type'Class;
      Arg : Valid_Big_Integer);
   function "=" (L, R : Valid_Big_Integer) return Boolean;
   function "<" (L, R : Valid_Big_Integer) return Boolean;
   function "<=" (L, R : Valid_Big_Integer) return Boolean;
   function ">" (L, R : Valid_Big_Integer) return Boolean;
   function ">=" (L, R : Valid_Big_Integer) return Boolean;
   function "+" (L : Valid_Big_Integer) return Valid_Big_Integer;
   function "-" (L : Valid_Big_Integer) return Valid_Big_Integer;
   function "abs" (L : Valid_Big_Integer) return Valid_Big_Integer;
   function "+" (L, R : Valid_Big_Integer) return Valid_Big_Integer;
   function "-" (L, R : Valid_Big_Integer) return Valid_Big_Integer;
   function "*" (L, R : Valid_Big_Integer) return Valid_Big_Integer;
   function "/" (L, R : Valid_Big_Integer) return Valid_Big_Integer;
   function Min (L, R : Valid_Big_Integer) return Valid_Big_Integer;
   function Max (L, R : Valid_Big_Integer) return Valid_Big_Integer;
   generic
      type Int is range <>;
   package Signed_Conversions is
      function To_Big_Integer (Arg : Int) return Valid_Big_Integer;
      function From_Big_Integer (Arg : Valid_Big_Integer) return Int;
   end Signed_Conversions;
   generic
      type Int is mod <>;
   package Unsigned_Conversions is
      function To_Big_Integer (Arg : Int) return Valid_Big_Integer;
      function From_Big_Integer (Arg : Valid_Big_Integer) return Int;
   end Unsigned_Conversions;
private
   type Big_Integer is null record;
end Ada.Numerics.Big_Numbers.Big_Integers;
