--- stacks.ads
generic
   type {item}Item is private;
   {limit}Limit : Natural := 8;
package {stacks}Stacks is
   pragma Preelaborate;
   type {stack}Stack is tagged record {top}Top : Item; end record;
   type {visitor}Visitor is interface;
   type {slot}Slot is range 1 .. 8;
   procedure {push}Push (S : in out Stack; Value : Item) is null;
   generic
      with function "<" (L, R : Item) return Boolean;
   package {ordering}Ordering is
      procedure {sort}Sort (S : in out Stack) is null;
   end Ordering;
end Stacks;
--- exchange.ads
generic
   type T is private;
procedure {exchange}Exchange ({left}Left, Right : in out T) with Pure, Import;
--- producer.ads
with Stacks;
package Producer is
   function Create return {>stacks}Stacks (Integer, 2 + 2).{>stack}Stack with Import;
   procedure {of_integers}Consume (S : Stacks (Integer, 4).Stack) is null;
   procedure {of_floats}Consume (S : Stacks (Float, 4).Stack) is null;
   procedure {of_more}Consume (S : Stacks (Integer, 5).Stack) is null;
   type Printer is new Stacks (Float).Stack and Stacks (Float).{>visitor}Visitor with null record;
   type Table is array (Stacks (Float).{>slot}Slot range <>) of Boolean;
end Producer;
--- main.adb
with Exchange, Producer, Stacks;
procedure Main is
   type {point}Point is record {x}X : Integer; end record;
   function {less}"<" (L, R : Point) return Boolean is (L.X < R.X);
   S : Stacks ({>item}Item => Integer, {>limit}Limit => 4).Stack := Producer.Create;
   P : Stacks ({>point}Point).Stack;
   Heap : access Stacks (Point).Stack := new Stacks (Point).Stack'(P);
   Other : Stacks (Integer, 5).Stack := {!type-mismatch}Producer.Create;
   package Renamed renames Stacks (Point);
   package Named is new Stacks (Point).{>ordering}Ordering ("<");
   procedure Swap (A, B : in out Point) renames Exchange (Point);
   use Stacks (Float, 4);
   F : {>stack}Stack;
   A, B : Point;
   Wrong : Stacks (Point).{!undeclared}Queue;
begin
   Producer.{>of_integers}Consume (S);
   Producer.{>of_floats}Consume (F);
   Producer.{>of_more}Consume (Other);
   S.{>push}Push (P.{>top}Top.{>x}X);
   Renamed.{>push}Push (P, A);
   Named.Sort (P);
   Stacks (Point).{>ordering}Ordering ({>less}"<").{>sort}Sort (P);
   {>exchange}Exchange (Point) ({>left}Left => A, Right => B);
   {!no-match}Exchange (Integer) (A, B);
end Main;
