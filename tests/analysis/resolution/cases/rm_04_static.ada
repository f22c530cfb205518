--- literals.ads
package Literals is
   --  RM 2.4, 2.4.2(6), 2.6: the exponent of a based literal is a power of the base, which is from 2 to 16.
   Decimal : constant := {=12000}1_2E3;
   Binary : constant := {=20}2#101#E2;
   Hexadecimal : constant := {=255}16#Ff#;
   Based_Real : constant := {=3/32}16#1.8#E-1;
   Quoted : constant String := {="a"b"}"a""b";
   --  RM A.1: the predefined types.
   Last_Code : constant := {=255}Character'Pos (Character'Last);
   First_Positive : constant := {=1}Positive'First;
end Literals;
--- reals.ads
package Reals is
   --  RM 3.5.9(8): the default small is a power of two.
   type Volt is delta 0.1 range 0.0 .. 10.0;
   Small : constant := {=1/16}Volt'Small;
   --  RM 3.5.9(13): the base range may exclude the declared upper bound.
   type Fraction is delta 2.0 ** (-7) range -1.0 .. 1.0;
   Largest : constant := {=127/128}Fraction'Last;
   --  RM 3.5.10, A.5.3
   type Money is delta 0.01 digits 6;
   Scale : constant := {=2}Money'Scale;
   Fraction_Digits : constant := {=1}Volt'Aft;
   Mantissa : constant := {=24}Float'Machine_Mantissa;
   Floor : constant Integer := {=-2}Integer (Float'Floor (-1.5));
   --  RM 3.5(33, 34): an image of a fixed point value has Fore and Aft characters, and a point.
   Money_Width : constant := {=8}Money'Width;
   --  RM 4.6(29-33): a conversion to an integer rounds ties away from zero; one to a decimal type truncates.
   Up : constant Integer := {=3}Integer (2.5);
   Down : constant Integer := {=-3}Integer (-2.5);
   Cents : constant Money := {=123/100}Money (1.239);
   --  RM 4.9(38): the value of a whole static expression is a machine number.
   Tenth : constant Float := 0.1;
   Rounded : constant := {=13421773/134217728}Tenth;
end Reals;
--- strings.ads
package Strings is
   type Index is range 5 .. 20;
   type Text is array (Index range <>) of Character;
   subtype Late is Text (10 .. 11);
   --  RM 3.3.1(9), 4.2(10): a constant has the bounds of its value, and a literal starts at the first index.
   Word : constant Text := "abc";
   Pair : constant Late := "de";
   Empty : constant Text (15 .. 14) := "";
   Word_Last : constant Index := {=7}Word'Last;
   --  RM 4.5.3(5-7): a concatenation starts where its first nonempty operand does.
   Joined : constant Text := {="deabc"}Pair & Word;
   Joined_First : constant Index := {=10}Joined'First;
   Padded : constant Text := Empty & Word;
   Padded_First : constant Index := {=5}Padded'First;
   --  RM 4.1.1, 4.1.2: a component or a slice of a constant is known, but is not static.
   Second : constant Integer := {=98}Character'Pos ({-static}Word (6));
   Tail : constant Text := {="bc"}Word (6 .. 7);
   --  RM 8.5.1(6): a renaming has the bounds of the renamed object, whatever its subtype mark.
   Alias : Late renames Word;
   Alias_First : constant Index := {=5}Alias'First;
end Strings;
--- staticness.ads
with Interfaces; use Interfaces;
package Staticness is
   Variable : Integer := 3;
   --  RM 4.9(24, 26): a static constant has a static subtype and a static value.
   subtype Fixed is Integer range 1 .. 9;
   subtype Dynamic is Integer range 1 .. Variable;
   Good : constant Fixed := 2;
   Of_Dynamic : constant Dynamic := 2;
   Copied : constant Fixed := Variable;
   A : Integer := {+static}Good + 1;
   B : Integer := {-static}Of_Dynamic;
   C : Integer := {-static}Copied;
   --  RM 4.9(7, 8, 22), 4.9(32): the attributes of static subtypes and of statically constrained arrays.
   Bits : array (Fixed) of Boolean;
   Flags : array (Dynamic) of Boolean;
   D : Integer := {+static}{=9}Bits'Length;
   E : Integer := {-static}Flags'Length;
   F : Integer := {+static}{=3}Fixed'Succ (Good);
   G : Integer := {-static}Dynamic'Last;
   --  RM 4.9(18-22), 6.8(5.1): predefined operators, their renamings, and functions with the aspect Static.
   function Add (L, R : Integer) return Integer renames "+";
   function Twice (N : Integer) return Integer is (2 * N) with Static;
   function Thrice (N : Integer) return Integer is (3 * N);
   H : Integer := {+static}{=6}Add (Good, Twice (Good));
   I : Integer := {-static}Thrice (Good);
   --  RM B.2(9): a shift discards the bits that leave the type.
   J : Unsigned_8 := {=128}Shift_Left (Unsigned_8'(3), 7);
   K : Unsigned_8 := {=129}Rotate_Right (Unsigned_8'(3), 1);
   --  RM 3.2.4: membership in a subtype includes its static predicate.
   subtype Odd is Fixed with Static_Predicate => Odd in 1 | 3 | 5;
   L : Integer := {=0}Boolean'Pos (Good in Odd);
   M : Integer := {=5}Odd'Last_Valid;
   --  RM 3.5(39): Width is the length of the longest image.
   type Suit is (Clubs, Diamonds);
   N : Integer := {=8}Suit'Width;
   O : Integer := {=2}Fixed'Width;
end Staticness;
--- representations.ads
package Representations is
   --  RM 13.4(4): the aggregate is indexed by the enumeration type, and its values are of any integer type.
   type Level is ({low}Low, {high}High);
   type Other is (Low, High);
   {code}Code : constant Long_Integer := 8;
   for Level use ({>low}Low => 2, {>high}High => {>code}Code);
   High_Code : Integer := {=8}Level'Enum_Rep (High);
   --  RM 13.3(55): by default, Size is the number of bits that the values need.
   type Offset is range -4 .. 3;
   Offset_Size : constant := {=3}Offset'Size;
   Level_Size : constant := {=4}Level'Size;
   --  RM 13.3, 13.1(15): a derived type inherits the specified size, unless it adds a constraint.
   type {byte}Byte is range 0 .. 9;
   for {>byte}Byte'Size use {>code}Code;
   type Same is new Byte;
   type Narrow is new Byte range 0 .. 1;
   Same_Size : constant := {=8}Same'Size;
   Narrow_Size : constant := {=1}Narrow'Size;
   --  RM 13.5: a component clause names a component, even if an outer declaration has that name.
   type Register is record {field}Code : Byte; end record;
   for Register use record {>field}Code at 0 range 0 .. {>code}Code - 1; end record;
end Representations;
