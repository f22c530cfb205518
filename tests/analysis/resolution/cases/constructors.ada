--- shapes.ads
package Shapes is
   type {shape}Shape is tagged record {sides}Sides : Natural; end record;
   procedure {>shape}Shape'Constructor (Self : in out Shape; {count}Count : Natural; Closed : Boolean := True);
   procedure Shape'Constructor (Self : in out Shape; {name}Name : String);
   procedure Shape'Destructor (Self : in out Shape);
   type Square is new Shape with record {edge}Edge : Float; Frame : Shape; end record;
   procedure Square'Constructor (Self : in out Square; {length}Length : Float);
   procedure Square'Constructor (Self : in out Square);
   type Tile is new Square with null record;
   function {integer_four}Four return Integer is (4);
   function {float_four}Four return Float is (4.0);
end Shapes;
--- shapes.adb
package body Shapes is
   procedure Shape'Constructor (Self : in out Shape; Count : Natural; Closed : Boolean := True)
     with Initialize => ({>sides}Sides => {>count}Count) is begin null; end Shape'Constructor;
   procedure Shape'Constructor (Self : in out Shape; Name : String) is null;
   procedure Shape'Destructor (Self : in out Shape) is null;
   procedure Square'Constructor (Self : in out Square; Length : Float)
     with Super      => ({>count}Count => {>integer_four}Four, Closed => False),
          Initialize => ({>edge}Edge => {>length}Length * {>float_four}Four, Frame => Shape'Make (3))
   is begin null; end Square'Constructor;
   procedure Square'Constructor (Self : in out Square)
     with Super => ({>integer_four}Four), Initialize => ({!no-component}Width => 1.0)
   is begin null; end Square'Constructor;
end Shapes;
--- main.adb
with Shapes; use Shapes;
procedure Main is
   A : Shape := {>shape}Shape'Make ({>integer_four}Four);
   B : Shape := Shape'Make ({>name}Name => "circle");
   Copy : Shape := Shape'Make (From => A);
   C : Square := Square'Make ({>float_four}Four);
   D : Tile := Tile'Make;
   E : access Shape'Class := new Square'Make ({>length}Length => 1.0);
   F : access Shape := new Shape'Make (1, True);
   function Create (Length : Float) return Square renames Square'Make;
   Not_Inherited : Square := {!no-match}Square'Make ("circle");
   Not_Implicit : Shape := {!no-match}Shape'Make;
   type Bytes is array (Positive range <>) of Character;
   type View is access all Bytes with Extended_Access;
   V : View := View'From_Address (A'Address, 1, {>integer_four}Four);
begin
   null;
end Main;
