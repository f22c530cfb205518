--- constraints.ads
package Constraints is
   type Day is ({mon}Mon, {tue}Tue, Wed);
   type Shift is (Mon, {shift_tue}Tue);
   --  RM 3.2.2, 3.6.1, 3.7.1: the subtype mark gives the expected type of a range, an index or a discriminant.
   subtype Early is Day range {>mon}Mon .. {>tue}Tue;
   type Grid is array (Day range <>, Shift range <>) of Boolean;
   subtype Cell is Grid ({>tue}Tue .. Tue, {>shift_tue}Tue .. Tue);
   type Slot ({on}On : Day; During : Shift) is null record;
   subtype Booked is Slot (During => {>shift_tue}Tue, {>on}On => {>tue}Tue);
   --  RM 4.3.3: each level of an array aggregate has the index type of its dimension.
   Week : Grid := ({>tue}Tue => ({>shift_tue}Tue => True));
   --  RM 4.1.4: the argument of the attribute selects the dimension.
   Is_Last : Boolean := Week'Last (2) = {>shift_tue}Tue;
   --  RM 4.3(3): an aggregate resolves to a composite type, regardless of its contents.
   function {of_slot}Size (S : Slot) return Integer is (0);
   function Size (N : Integer) return Integer is (0);
   function Count (S : Slot) return Integer is (0);
   function Count (G : Grid) return Integer is (0);
   A : Integer := {>of_slot}Size ((Wed, Mon));
   B : Integer := {!ambiguous}Count ((Wed, Mon));
   --  RM 4.3.2(4): an extension aggregate needs a record extension.
   type Plain is record N : Integer; end record;
   Base : Plain;
   C : Plain := {!type-mismatch}(Base with N => 1);
end Constraints;
--- numbers.ads
package Numbers is
   --  RM 4.2.1(3-5): the aspect denotes the overload that converts a string to the type.
   type Big is record N : Integer; end record with Integer_Literal => {>from_string}Parse;
   function Parse (N : Integer) return Big is (N => N);
   function {from_string}Parse (Text : String) return Big is (N => Text'Length);
   function {of_big}Image (B : Big) return String is ("");
   function Image (B : Boolean) return String is ("");
   Text : String := {>of_big}Image (12);
   --  RM 4.1.5(5): a reference object can stand for the object that its discriminant designates.
   type Reference ({target}Target : access Big) is record {own}Own : Integer; end record
     with Implicit_Dereference => {>target}Target;
   function Show (R : Reference) return String is ({>of_big}Image (R) & Integer'Image (R.{>own}Own));
end Numbers;
--- selection.adb
procedure {selection}Selection is
   {outer_n}N : Integer := 0;
   type Pair is record {component_n}N : Integer; end record;
   --  RM 4.1.3(4): within a function, its name is the prefix of an expanded name, and not a call.
   function {get}Get return Pair is
      {local_n}N : Integer := 1;
   begin
      return (N => {>get}Get.{>local_n}N + {>selection}Selection.{>outer_n}N);
   end Get;
   package {inner}Inner is {visible}Shown : Integer; private Hidden : Integer; end Inner;
   package Alias renames {>inner}Inner;
begin
   N := Get.{>component_n}N;
   --  RM 4.1.3(10-13): outside a package, only its visible part can be selected; so it can through a renaming.
   N := Alias.{>visible}Shown + Inner.{!undeclared}Hidden;
   --  RM 8.1, 3.3: a block and a loop are declarative regions, and a loop parameter is an object.
   Outer : for {index}N in 1 .. 2 loop
      declare
         {block_n}N : Integer := Outer.{>index}N;
      begin
         Selection.{>outer_n}N := {>block_n}N;
      end;
   end loop Outer;
end Selection;
