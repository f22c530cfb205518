--- bags.ads
with Ada.Iterator_Interfaces;
package Bags is
   type Item is record {weight}Weight : Integer; end record;
   type Cursor is record {index}Index : Natural; end record;
   function Has_Element (C : Cursor) return Boolean;
   package Iterators is new Ada.Iterator_Interfaces (Cursor, Has_Element);
   type Reference ({element}Element : not null access Item) is null record
     with Implicit_Dereference => {>element}Element;
   type Bag is tagged private
     with Constant_Indexing => {>get}Get, Variable_Indexing => {>ref}Ref,
          Default_Iterator => {>iterate}Iterate, Iterator_Element => Item;
   function {get}Get (B : Bag; {at}Position : Cursor) return Item;
   function {ref}Ref (B : aliased in out Bag; Position : Cursor) return Reference;
   function {iterate}Iterate (B : Bag) return Iterators.Forward_Iterator'Class;
   type Big is private with Integer_Literal => {>parse}Parse;
   function {parse}Parse (Text : String) return Big;
   function {add}"+" (L, R : Big) return Big;
   type Chain is null record with Iterable => (First => {>first}First, Next => Next, Has_Element => More, Element => Value);
   function {first}First (C : Chain) return Cursor;
   function Next (C : Chain; P : Cursor) return Cursor;
   function More (C : Chain; P : Cursor) return Boolean;
   function Value (C : Chain; P : Cursor) return Item;
private
   type Bag is tagged null record;
   type Big is null record;
end Bags;
--- main.adb
with Bags; use Bags;
procedure Main is
   B : aliased Bag;
   Links : Chain;
   Items : array (1 .. 3) of Item;
   Huge : Big := 1 {>add}+ 2;
   N : Integer := (declare {half}Half : constant Integer := 2; Head renames Items (1); begin {>half}Half + Head.{>weight}Weight);
   function {heavier}Heavier (Sum : Integer; Next : Item) return Integer is (Sum + Next.Weight);
   Total : Integer := Items'Reduce ({>heavier}Heavier, 0) + [for E of Items => E.{>weight}Weight]'Reduce ({>}"+", 0);
   Most : Integer := [for I in 1 .. 3 => I]'Reduce (Integer'Max, 0);
begin
   for C in B.{>iterate}Iterate loop
      N := C.{>index}Index + B ({>at}Position => C).{>weight}Weight;
      B (C).{>weight}Weight := @ + 1;
      B (C) := (@ with delta {>weight}Weight => @.{>weight}Weight);
      Ref (B, C).{>element}Element.all := Items (1);
   end loop;
   for E of B when E.{>weight}Weight > 0 loop
      Huge := @ {>add}+ 1;
   end loop;
   for E of Links loop
      N := E.{>weight}Weight;
   end loop;
   for C in Links loop
      N := C.{>index}Index;
   end loop;
   pragma Assert (for all {each}E of reverse Items => (for some J in 1 .. {>each}E.Weight => J'Image /= E'Image));
end Main;
--- tables.ads
--  RM 4.3.5(7): of the overloads, Assign_Indexed denotes the one with a discrete index.
package Tables is
   type Cursor is null record;
   type Table is private with Aggregate => (Empty => Empty, Assign_Indexed => {>by_index}Replace);
   function Empty return Table;
   procedure Replace (T : in out Table; Position : Cursor; Item : Float);
   procedure {by_index}Replace (T : in out Table; Index : Positive; Item : Float);
   function {integer_one}One return Integer;
   function {float_one}One return Float;
private
   type Table is null record;
end Tables;
--- table_user.ads
with Tables; use Tables;
package Table_User is T : Table := [{>integer_one}One => {>float_one}One]; end Table_User;
