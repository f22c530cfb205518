--- ring.ads
generic
   type {element}Element is private;
   with function {image}Image (Item : Element) return String;
package Ring is
   function {first}First return Element;
   --  RM 8.3(26): homographs in an instance do not hide each other.
   procedure {put_element}Put ({item}Item : Element);
   procedure {put_count}Put ({count}Count : Integer);
end Ring;
--- ring-views.ads
generic
package {views}Ring.Views is
   function {peek}Peek return Element;
end Ring.Views;
--- reports.ads
with Ring;
generic
   --  RM 12.7(10): the formals of a formal package with a box are visible.
   with package Source is new Ring (<>);
package Reports is
   Text : String := Source.{>image}Image (Source.{>first}First);
   Copy : Source.{>element}Element;
end Reports;
--- report.adb
procedure {report}Report is begin null; end Report;
--- main.adb
with Ring.Views;
--  RM 10.1.4(4): a subprogram body can be a library unit without a declaration.
with {>report}Report;
--  RM 10.1.6(3): a use clause in a context clause needs an earlier with clause.
use {!undeclared}Ada;
with Ada.Streams;
procedure Main is
   package Numbers is new Ring ({>element}Element => Integer, {>image}Image => Integer'Image);
   --  RM 10.1.1(19): each instance of a generic parent declares its children.
   package Number_Views is new Numbers.{>views}Views;
   {value}Value : Integer := Number_Views.{>peek}Peek;
   --  RM 10.1.3: a subunit sees what is visible at its stub.
   procedure {part}Part is separate;
   Later : Integer;
   {code}Code : constant := 8;
   --  RM 13.1.1(11, 12): aspects resolve at the end of the list, and see the components.
   type Level is ({low}Low, High) with Size => {>bits}Bits;
   for Level use ({>low}Low => {>code}Code, High => 9);
   type Pair is record {left}Left : Level; end record with Dynamic_Predicate => {>left}Left = Low;
   for Pair use record {>left}Left at 0 range 0 .. {>code}Code - 1; end record;
   procedure Save (Stream : access Ada.Streams.Root_Stream_Type'Class; Item : Level) is null;
   procedure {save}Save (Stream : access Ada.Streams.Root_Stream_Type'Class; Item : Pair) is null;
   for Pair'Write use {>save}Save;
   {bits}Bits : constant := 8;
begin
   Numbers.{>put_element}Put ({>item}Item => 1);
   Numbers.{>put_count}Put ({>count}Count => 1);
end Main;
--- main-part.adb
separate (Main)
procedure {>part}Part is
begin
   {>value}Value := {!undeclared}Later;
end Part;
