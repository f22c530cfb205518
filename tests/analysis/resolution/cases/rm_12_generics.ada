--- widgets.ads
package Widgets is
   type Widget is tagged null record;
   procedure {show}Show (W : Widget) is null;
   function {equal}"=" (L, R : Widget) return Boolean is (True);
   type Button is new Widget with null record;
   procedure {press}Press (B : Button) is null;
end Widgets;
--- decorators.ads
with Widgets;
generic
   type {parent}Parent is new Widgets.Widget with private;
   {width}Width : Positive;
package Decorators is
   type Decorated is new Parent with null record;
   --  RM 12.5.1(21): a formal derived type has the operations of its ancestor, and not those of an actual.
   procedure Refresh (D : Decorated) renames {>show}Show;
   procedure Click (D : Decorated) renames {!undeclared}Press;
end Decorators;
--- wrappers.ads
with Widgets;
generic
   type Parent is new Widgets.Widget with private;
package Wrappers is
   type Wrapper is new Parent with null record;
private
   procedure Press (W : Wrapper) is null;
end Wrappers;
--- comparers.ads
generic
   type Item (<>) is private;
   with function "=" (L, R : Item) return Boolean;
package Comparers is end Comparers;
--- instances.adb
with Comparers, Decorators, Widgets, Wrappers; use Widgets;
procedure Instances is
   --  RM 12.3: a selector denotes the formal.
   package Framed is new Decorators ({>width}Width => 2, {>parent}Parent => Button);
   --  RM 12.3(15): the formals are not visible outside the instance.
   Size : Integer := Framed.{!undeclared}Width;
   --  RM 8.6(25.2), 12.5.1(23.2): for a class-wide actual type, a primitive of its root type matches the formal.
   package Any_Widget is new Comparers (Widget'Class, {>equal}"=");
   package Wrapped is new Wrappers (Button);
   W : Wrapped.Wrapper;
begin
   --  RM 12.3(18): a declaration in the private part of an instance overrides only if it does so in the generic.
   Wrapped.{>press}Press (W);
end Instances;
