--- shapes.ads
package Shapes is
   type Shape is tagged null record;
   type Shape_Access is access all Shape;
   --  RM 3.2.3(1): a subprogram operates on a type through an access parameter, but not through a named access type.
   procedure {by_access}Mark (S : access Shape) is null;
   procedure Link (S : Shape_Access) is null;
   procedure {draw}Draw (S : Shape) is null;
   function {create}Create return Shape is (null record);
   procedure Merge (L, R : Shape) is null;
   --  RM 3.9.2(1): an operation of the class-wide type does not dispatch.
   procedure {describe}Describe (S : Shape'Class) is null;
   package Circles is
      type Circle is new Shape with private;
   private
      type Circle is new Shape with null record;
      overriding procedure {draw_circle}Draw (C : Circle) is null;
   end Circles;
end Shapes;
--- calls.adb
with Shapes; use Shapes, Shapes.Circles;
procedure Calls (Any : in out Shape'Class; One : in out Shape; Round : aliased in out Circle) is
begin
   {>by_access}Mark (Round'Access);
   {!no-match}Link (Round'Access);
   --  RM 3.9.2(3-6), 3.9.2(14-19): a dynamically tagged operand makes the call dispatch.
   {+dispatching}Draw (Any);
   {-dispatching}Draw (One);
   {-dispatching}Draw (Shape (Any));
   {+dispatching}Draw (Shape'Class (One));
   {-dispatching}Describe (Any);
   --  RM 3.9.2(18): a tag-indeterminate call takes its tag from the enclosing assignment or call.
   Any := {+dispatching}Shapes.Create;
   One := {-dispatching}Shapes.Create;
   Merge (Any, {+dispatching}Shapes.Create);
   --  RM 3.9.2(20): the call executes the overriding body, even if that is in a private part.
   {>draw_circle}Draw (Round);
   --  RM 4.1.3(9.2): a prefixed view denotes a primitive or a class-wide operation of an ancestor.
   Round.{>describe}Describe;
   Round.{>by_access}Mark;
   One.{!no-component}Link;
end Calls;
--- interfaces_of_devices.ads
package Interfaces_Of_Devices is
   type Reader is limited interface;
   procedure {abstract_reset}Reset (R : in out Reader) is abstract;
   type Writer is limited interface;
   procedure {null_reset}Reset (R : in out Writer) is null;
   type Base is tagged limited null record;
   procedure {concrete_reset}Reset (B : in out Base);
   --  RM 8.3(9-13), 8.3(12.2): of inherited homographs, a concrete one overrides a null one, and that an abstract one.
   type Port is new Base and Reader and Writer with null record;
   type Pipe is limited new Writer and Reader with null record;
   --  RM 9.1, 9.4: an entry or a protected procedure implements the operation of an interface.
   task type Daemon is new Reader with overriding entry {task_reset}Reset; end Daemon;
   protected type Latch is new Reader with overriding procedure {protected_reset}Reset; end Latch;
end Interfaces_Of_Devices;
--- reset_all.adb
with Interfaces_Of_Devices; use Interfaces_Of_Devices;
procedure Reset_All (A : in out Port; B : in out Pipe; C : in out Daemon; D : in out Latch; E : in out Reader'Class) is
begin
   {>concrete_reset}Reset (A);
   {>null_reset}Reset (B);
   C.{>task_reset}Reset;
   D.{>protected_reset}Reset;
   E.{>abstract_reset}Reset;
end Reset_All;
--- vaults.ads
package Vaults is
   --  RM 7.3: outside the package, only the partial view is visible.
   type Key is private;
   type Vault is tagged null record;
private
   type Key is record {bits}Bits : Integer; end record;
   procedure {audit}Audit (V : Vault) is null;
end Vaults;
--- vaults-branches.ads
package Vaults.Branches is
   type Spare is new Key;
   type Branch is new Vault with null record;
   function Early (S : Spare) return Integer is (S.{!no-component}Bits);
private
   --  RM 7.3.1(4): the derived type gains the components where the full view of its parent becomes visible.
   function Late (S : Spare) return Integer is (S.{>bits}Bits);
   --  RM 7.3.1(6): likewise, it declares the inherited operation there.
   procedure Check (B : Branch) renames {>audit}Audit;
end Vaults.Branches;
--- outsiders.ads
with Vaults;
package Outsiders is
   type Copy is new Vaults.Vault with null record;
   procedure Check (C : Copy) renames {!undeclared}Audit;
   function Peek (K : Vaults.Key) return Integer is (K.{!no-component}Bits);
end Outsiders;
--- pools.ads
package Pools with Elaborate_Body is
private
   type Worker;
   type Counter;
end Pools;
--- pools.adb
package body Pools is
   --  RM 3.10.1(3): the body completes the types, and a task or protected body continues the full declaration.
   task type Worker is entry {start}Start (N : Integer); end Worker;
   task body Worker is begin accept {>start}Start (N : Integer); end Worker;
   protected type Counter is procedure {bump}Bump; private {count}Count : Integer := 0; end Counter;
   protected body Counter is procedure {>bump}Bump is begin {>count}Count := 1; end Bump; end Counter;
end Pools;
