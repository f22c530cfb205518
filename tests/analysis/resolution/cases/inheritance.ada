--- shapes.ads
package Shapes is
   type Printable is interface;
   procedure {print}Print (P : Printable) is null;
   type Shape is abstract tagged record
      {x}X : Integer := 0;
   end record;
   function {area}Area (S : Shape) return Float is abstract;
   procedure {move}Move (S : in out Shape; {move_by}By : Integer := 1);
   procedure {scale}Scale (S : access Shape);
   procedure {describe}Describe (S : Shape'Class);
   function {equal}"=" (A, B : Shape) return Boolean;
   type Colour is ({red}Red, Green, {letter}'k');
   function {mix}Mix (A, B : Colour) return Colour;
   type Length is range 0 .. 100;
   type Surface is range 0 .. 10_000;
   function "*" (A, B : Length) return Length is abstract;
   function {times}"*" (A, B : Length) return Surface;
   procedure Show (L : Length);
   procedure {show_surface}Show (S : Surface);
end Shapes;
--- circles.ads
with Shapes;
package Circles is
   type Circle is new Shapes.Shape and Shapes.Printable with private;
   overriding function {circle_area}Area (C : Circle) return Float;
   type Paint is new Shapes.Colour;
private
   type Circle is new Shapes.Shape and Shapes.Printable with null record;
   overriding procedure {circle_move}Move (S : in out Circle; {circle_by}By : Integer := 1);
end Circles;
--- main.adb
with Shapes; use Shapes; with Circles; use Circles;
procedure Main is
   C : aliased Circle;
   Any : Shape'Class := C;
   Link : access Circle := C'Access;
   P : Paint := {>mix}Mix ({>red}Red, {>letter}'k');
   F : Float := C.{>circle_area}Area + Any.{>area}Area + {>area}Area (Any) + Link.{>circle_area}Area;
   L : Length := 2;
begin
   C.{>print}Print;
   C.{>describe}Describe;
   C.{>scale}Scale;
   {>scale}Scale (Link);
   Any.{>move}Move ({>move_by}By => C.{>x}X);
   C.{>circle_move}Move ({>circle_by}By => 2);
   if C {>equal}= C or else Any {>equal}/= Any or else Any in Circle'Class then
      {>show_surface}Show (L {>times}* L);
   end if;
end Main;
