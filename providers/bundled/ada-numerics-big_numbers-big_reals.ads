with Ada.Numerics.Big_Numbers.Big_Integers;
with Ada.Strings.Text_Buffers;
package Ada.Numerics.Big_Numbers.Big_Reals with Preelaborate is
   type Big_Real is private with Real_Literal => From_Universal_Image, Put_Image => Put_Image;
   function Is_Valid (Arg : Big_Real) return Boolean;
   subtype Valid_Big_Real is Big_Real;

   function "/" (Num, Den : Big_Integers.Valid_Big_Integer) return Valid_Big_Real;
   function Numerator (Arg : Valid_Big_Real) return Big_Integers.Valid_Big_Integer;
   function Denominator (Arg : Valid_Big_Real) return Big_Integers.Big_Positive;
   function To_Big_Real (Arg : Big_Integers.Valid_Big_Integer) return Valid_Big_Real;
   function To_Real (Arg : Integer) return Valid_Big_Real;
   function To_String
     (Arg : Valid_Big_Real;
      Fore : Field := 2;
      Aft : Field := 3;
      Exp : Field := 0) return String;
   function From_Universal_Image (Arg : String) return Valid_Big_Real;
   function From_Universal_Image (Num, Den : String) return Valid_Big_Real;
   function To_Quotient_String (Arg : Valid_Big_Real) return String;
   function From_Quotient_String (Arg : String) return Valid_Big_Real;
   function "**" (L : Valid_Big_Real; R : Integer) return Valid_Big_Real;
   function In_Range (Arg, Low, High : Valid_Big_Real) return Boolean;
   function From_String (Arg : String) return Valid_Big_Real;
   procedure Put_Image
     (Buffer : in out Ada.Strings.Text_Buffers.Root_Buffer_Type'Class;
      Arg : Valid_Big_Real);
   function "=" (L, R : Valid_Big_Real) return Boolean;
   function "<" (L, R : Valid_Big_Real) return Boolean;
   function "<=" (L, R : Valid_Big_Real) return Boolean;
   function ">" (L, R : Valid_Big_Real) return Boolean;
   function ">=" (L, R : Valid_Big_Real) return Boolean;
   function "+" (L : Valid_Big_Real) return Valid_Big_Real;
   function "-" (L : Valid_Big_Real) return Valid_Big_Real;
   function "abs" (L : Valid_Big_Real) return Valid_Big_Real;
   function "+" (L, R : Valid_Big_Real) return Valid_Big_Real;
   function "-" (L, R : Valid_Big_Real) return Valid_Big_Real;
   function "*" (L, R : Valid_Big_Real) return Valid_Big_Real;
   function "/" (L, R : Valid_Big_Real) return Valid_Big_Real;
   function Min (L, R : Valid_Big_Real) return Valid_Big_Real;
   function Max (L, R : Valid_Big_Real) return Valid_Big_Real;
   generic
      type Num is digits <>;
   package Float_Conversions is
      function To_Big_Real (Arg : Num) return Valid_Big_Real;
      function From_Big_Real (Arg : Valid_Big_Real) return Num;
   end Float_Conversions;
   generic
      type Num is delta <>;
   package Fixed_Conversions is
      function To_Big_Real (Arg : Num) return Valid_Big_Real;
      function From_Big_Real (Arg : Valid_Big_Real) return Num;
   end Fixed_Conversions;
private
   type Big_Real is null record;
end Ada.Numerics.Big_Numbers.Big_Reals;
