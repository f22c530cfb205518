--- bits.ads
package Bits is
   type {word}Word is mod 2 ** 16;
   pragma Provide_Shift_Operators ({>word}Word);
   type Span is record First, Last : Integer; end record
     with Iterable => (First => {>first}First, Next => Next, Has_Element => More);
   function {first}First (S : Span) return Integer;
   function Next (S : Span; N : Integer) return Integer;
   function More (S : Span; N : Integer) return Boolean;
   type Whole is new Integer;
   type Ratio is record {top}Top, Bottom : Whole; end record;
   function "/" (L, R : Whole) return Whole is abstract;
   function {make}"/" (L, R : Whole) return Ratio;
   function {divide}"/" (L : Whole; R : Ratio) return Ratio;
   function "<" (L : Ratio; R : Word) return Boolean;
   function Either return Ratio;
   function Either return Word;
end Bits;
--- main.adb
with Bits; use Bits;
procedure Main is
   W : Word := {>}Shift_Left (Value => 1, Amount => 2);
   R : aliased Ratio := 1 {>divide}/ (4 {>make}/ 8);
   N : Whole := R'Unrestricted_Access.{>top}Top;
   S : Ratio := R'Update ({>top}Top => 1);
   Checked : Boolean := Range_Check'Enabled and then N'Img = "1";
   Unsure : Boolean := {!ambiguous}Either < W;
begin
   {late}Late : Whole := N;
   N := {>late}Late;
end Main;
