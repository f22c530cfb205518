--- first.ads
package First is
   {shared}Shared, {only}Only : Integer;
   type {meters}Meters is range 0 .. 9;
   function {plus}"+" (Left : Meters; Right : Boolean) return Meters;
   function {show}Show (Item : Meters) return String;
   type Shape is tagged null record;
   procedure {draw}Draw (Item : Shape'Class);
   type Circle is new Shape with null record;
   type Visitor is interface;
   procedure Visit (Self : Visitor) is abstract;
   type Ignorer is interface;
   procedure {ignore}Visit (Self : Ignorer) is null;
   --  RM 8.3(12.3): an inherited null procedure overrides an inherited abstract one.
   type Both is new Visitor and Ignorer with null record;
private
   {secret}Secret : Integer;
end First;
--- first-child.ads
package First.Child is
   --  RM 8.2(4): the private part of a parent is visible only in the private part of a public child.
   Public : Integer := {!undeclared}Secret;
private
   Hidden : Integer := {>secret}Secret;
end First.Child;
--- second.ads
package Second is
   Shared : Integer;
end Second;
--- main.adb
with First, Second;
procedure Main (Length : in out First.Meters; Ring : First.Circle; Walker : First.Both) is
   {local}Only : Integer := 0;
   --  RM 8.5.1(3), 8.6(26): a renaming resolves by type or by profile.
   function {get_number}Get return Integer is (1);
   function {get_flag}Get return Boolean is (True);
   Number : Integer renames {>get_number}Get;
   function Is_Set return Boolean renames {>get_flag}Get;
   function Other return Float renames {!no-match}Get;
   --  RM 8.6(17): in its own declaration, a type name denotes the current instance.
   type {node}Node is limited record Self : access Node := {>node}Node'Unchecked_Access; end record;
   --  RM 8.6(29): the operators of the root types are preferred.
   function "<" (Left, Right : Integer) return Boolean is (False);
   Is_Less : Boolean := 1 {>}< 2;
begin
   declare
      --  RM 8.3(16): a declaration hides an outer homograph from its start, but is visible only after its end.
      Only : Integer := {!undeclared}Only;
      Copy : Integer := Main.{>local}Only;
   begin
      Length := Length {!undeclared}- 1;
   end;
   declare
      use First, Second;
   begin
      --  RM 8.4(10, 11)
      {>local}Only := {!ambiguous}Shared;
   end;
   declare
      use type First.{>meters}Meters;
   begin
      Length := Length {>plus}+ True;
      Only := {!undeclared}Show (Length)'Length;
   end;
   declare
      --  RM 8.4(8.1): `use all type` also covers primitives and class-wide operations.
      use all type First.Meters, First.Circle;
   begin
      Only := {>show}Show (Length)'Length;
      {>draw}Draw (Ring);
   end;
   Walker.{>ignore}Visit;
end Main;
