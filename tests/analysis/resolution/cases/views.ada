--- stacks.ads
package Stacks is
   type {stack}Stack ({size}Size : Positive) is tagged private;
   type Handle is private;
   {none}None : constant Handle;
   function {top_function}Top (S : Stack) return Integer;
   procedure {put_handle}Put (H : Handle);
   procedure {put_integer}Put (N : Integer);
   function {twice}Twice ({twice_n}N : Integer) return Integer;
   procedure {walk}Walk (Visit : access procedure ({visited}Item : Integer));
private
   type {>stack}Stack ({>size}Size : Positive) is tagged record
      {top_component}Top : Integer := {>size}Size;
   end record;
   type Handle is range 0 .. 9;
   {>none}None : constant Handle := 0;
   type {hidden}Hidden;
   type Hidden_Access is access {>hidden}Hidden;
   procedure {reset}Reset (S : in out Stack);
end Stacks;
--- stacks.adb
package body Stacks is
   type {>hidden}Hidden is record
      {secret}Secret : Integer;
   end record;
   function {>top_function}Top (S : Stack) return Integer is (S.{>top_component}Top);
   function {double}Double (M : Integer) return Integer is (2 * M);
   function {>twice}Twice ({>twice_n}N : Integer) return Integer renames {>double}Double;
   procedure Put (H : Handle) is null;
   procedure Put (N : Integer) is null;
   procedure Reset (S : in out Stack) is
      Link : Hidden_Access := new Hidden'({>secret}Secret => 1);
   begin
      S.Top := Link.{>secret}Secret;
      {!ambiguous}Put (1);
   end Reset;
   procedure {>walk}Walk (Visit : access procedure (Item : Integer)) is
   begin
      Visit ({>visited}Item => 1);
   end Walk;
end Stacks;
--- stacks-counted.ads
package Stacks.Counted is
   type Counted is new Stack with null record;
   Early : Counted (1);
   A : Integer := Early.{>top_function}Top;
private
   B : Integer := Early.{>top_component}Top;
   Action : access procedure (S : in out Counted) := {>reset}Reset'Access;
end Stacks.Counted;
--- stacks-mixins.ads
generic
   type Parent is new Stack with private;
package Stacks.Mixins is
   type Mixed is new Parent with null record;
   function Outside (M : Mixed) return Integer is (M.{>top_function}Top);
private
   function Inside (M : Mixed) return Integer is (M.{>top_component}Top);
   Action : access procedure (S : in out Parent) := {>reset}Reset'Access;
end Stacks.Mixins;
--- main.adb
with Stacks; use Stacks;
procedure Main is
   S : Stack ({>size}Size => 3);
   N : Integer := S.{>top_function}Top + S.{>size}Size + {>twice}Twice ({>twice_n}N => 1);
begin
   {>put_integer}Put (1);
   {>put_handle}Put ({>none}None);
   S.{!no-component}Reset;
end Main;
