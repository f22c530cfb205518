package Layouts is
   type U3 is mod 8; --= 3 8 1
   type C_Enum is (A, B) with Convention => C; --= 1 32 4
   type Aligned is range 0 .. 3 with Alignment => 4; --= 2 32 4
   type Fat is access String; --= 128 128 8
   type Thin is access String with Size => 64; --= 64 64 8
   type Handler is access protected procedure; --= 128 128 8
   type Words is array (Positive range <>) of Short_Integer; --= ? ? 2 16
   subtype Triple is Words (1 .. 3); --= 48 48 2 16
   type Matrix is array (1 .. 2, Boolean) of Float; --= 128 128 4 32
   type Short_Bits is array (1 .. 13) of Boolean with Pack; --= 13 16 2 1
   type Long_Bits is array (1 .. 70) of U3 with Pack; --= 216 216 1 3
   type Nibbles is array (1 .. 4) of U3 with Component_Size => 4; --= 16 16 2 4
   type Empty is null record; --= 0 0 1
   type Gap is record C : Character; E : Empty; end record; --= 8 8 1 C@0:8 E@8:0
   type Packed_Gap is record C : Character; E : Empty; end record with Pack; --= 8 8 1 C@0:8 E@0:0
   type Plain is record I : Integer; B : Boolean; end record; --= 40 64 4 I@0:32 B@32:8
   type Nested is record C : Character; P : Plain; end record; --= 72 96 4 C@0:8 P@32:64
   type Bits_Last is record C : Character; S : Short_Bits; end record; --= 29 32 2 C@0:8 S@16:16
   type Limited_Pair is limited record I : Integer; B : Boolean; end record; --= 64 64 4 I@0:32 B@32:8
   type Reordered is record B : Boolean; I : Integer; end record with Pack; --= 33 40 1 B@32:1 I@0:32
   type In_Order is record B : Boolean; I : Integer; end record with Pack, Convention => C; --= 33 40 1 B@0:1 I@1:32
   type Packed_Word is record B : Boolean; N : Natural; end record with Pack; --= 32 32 4 B@0:1 N@1:31
   type Sized is record C : Character; end record with Size => 32; --= 32 32 4 C@0:8
   type Sized_C is record C : Character; end record with Size => 32, Convention => C; --= 32 32 1 C@0:8
   type Placed is record B : Boolean; F : Float; end record; --= 40 40 1 B@0:1 F@8:32
   for Placed use record B at 0 range 0 .. 0; F at 1 range 0 .. 31; end record;
   type Placed_Word is record X, Y : Character; end record; --= 32 32 4 X@0:8 Y@24:8
   for Placed_Word use record X at 0 range 0 .. 7; Y at 3 range 0 .. 7; end record;
   type Placed_Long is record X, Y : Character; end record; --= 64 64 1 X@0:8 Y@56:8
   for Placed_Long use record X at 0 range 0 .. 7; Y at 7 range 0 .. 7; end record;
   type Partial is record I : Integer; X, Y : Character; end record; --= 72 96 4 I@0:32 X@32:8 Y@64:8
   for Partial use record I at 0 range 0 .. 31; X at 4 range 0 .. 7; end record;
   type Choice (D : Boolean) is record case D is when True => F : Float; E : Empty; when False => null; end case; end record; --= 64 64 4 D@0:8 F@32:32 E@64:0
   subtype No_Choice is Choice (False); --= 8 32 4 D@0:8
   type Derived_Choice is new Choice (False); --= 8 32 4 D@0:8
   type Union (D : Boolean := True) is record case D is when True => F : Float; when False => C : Character; end case; end record with Unchecked_Union; --= 32 32 4 F@0:32 C@0:8
   subtype Union_Member is Union (False); --= 32 32 4 F@0:32 C@0:8
   type Buffer (N : U3) is record I : Integer; end record; --= 64 64 4 N@0:8 I@32:32
   subtype Count is Natural range 0 .. 9; --= 4 32 4
   type Text (N : Count) is record S : String (1 .. N); I : Integer; end record; --= 136 160 4 N@0:32 S@64:? I@32:32
   subtype Text_5 is Text (5); --= 104 128 4 N@0:32 S@64:40 I@32:32
   type C_Letters is ('a', 'b') with Convention => C; --= 1 32 4
   type Padded_Bits is array (1 .. 13) of Boolean with Pack, Size => 40; --= 40 48 2 1
   type Half_Word is record I : Integer range 0 .. 100; B : Boolean; C : Character; end record with Pack; --= 16 32 4 I@0:7 B@7:1 C@8:8
   type Has_Volatile is record I : Integer; B : Boolean with Volatile; end record; --= 64 64 4 I@0:32 B@32:8
   type Atomic_Pair is record S : Short_Integer; B : Boolean; end record with Atomic; --= 32 32 4 S@0:16 B@16:8
   type Aligned_Pair is array (1 .. 2) of Character with Alignment => 8; --= 16 64 8 8
   type Array_Last is record F : Float; P : Aligned_Pair; end record; --= 80 128 8 F@0:32 P@64:64
   type Readable is interface; --= 64 64 8
   type Root is tagged record B : Boolean; end record; --= 128 128 8 B@64:8
   type Child is new Root and Readable with record C : Character; end record; --= 256 256 8 B@64:8 C@192:8
   type Grandchild is new Child and Readable with record D : Character; end record; --= 320 320 8 B@64:8 C@192:8 D@256:8
end Layouts;
