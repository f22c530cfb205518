"""The details and examples of the rules of the catalogue, in Markdown."""

DETAILS = """\
## syntax

The parser recovers, so one run reports the errors of the whole file.

```ada
procedure Main is
   Count : Integer := 1 +;  -- flagged
begin
   null;
end Main;
```

## undeclared

The message names the `with`, `use` or `use type` clause, or the spelling, that would fix it.

```ada
procedure Main is
   Count : Integer;
begin
   Cuont := 1;  -- flagged
end Main;
```

## missing-unit

This covers a withed unit, a parent and a specification. It is one finding for the project, with the other uses as
notes. Errors that the unit could explain are not reported.

```ada
with Logging;  -- flagged
procedure Main is
begin
   Logging.Start;
end Main;
```

## no-component

A prefixed call on an untagged object is reported too, unless GNAT's extensions are enabled.

```ada
procedure Main is
   type Point is record X, Y : Integer; end record;
   Origin : Point;
begin
   Origin.Z := 0;  -- flagged
end Main;
```

## no-match

Each candidate is a note, with the reason why it fails. This also covers an instantiation that lacks an actual.

```ada
procedure Main is
   procedure Put (Item : Integer) is null;
begin
   Put (True);  -- flagged
end Main;
```

## ambiguous

Each candidate is a note. This also covers a name from conflicting use clauses.

```ada
procedure Main is
   procedure Put (Item : Integer) is null;
   procedure Put (Item : Long_Integer) is null;
begin
   Put (1);  -- flagged
end Main;
```

## type-mismatch

This also covers a conversion between unrelated types, an aggregate that lacks a component, and a return without a
value.

```ada
procedure Main is
   Count : Integer := 1.5;  -- flagged
begin
   null;
end Main;
```

## wrong-kind

For example, a type is named where a value is required.

```ada
procedure Main is
   Count : Integer := Natural;  -- flagged
begin
   null;
end Main;
```

## end-name

A named loop or block must repeat its name (RM 5.5, 5.6).

```ada
procedure Main is
begin
   null;
end Mian;  -- flagged
```

## duplicate

This covers homographs (RM 8.3), including components, labels and child units.

```ada
procedure Main is
   Count : Integer;
   Count : Natural;  -- flagged
begin
   null;
end Main;
```

## completion

An imported subprogram needs no body (RM 3.11.1, 6.3.1).

```ada
procedure Main is
   procedure Reset;  -- flagged
begin
   null;
end Main;
```

## exit

See RM 5.7.

```ada
procedure Main is
begin
   exit;  -- flagged
end Main;
```

## jump

See RM 5.8 and 6.5.

```ada
procedure Main is
begin
   goto Inside;  -- flagged
   loop
      <<Inside>> null;
   end loop;
end Main;
```

## not-variable

This covers assignments, `out` and `in out` actuals, and the assignment of a limited type.

```ada
procedure Main is
   Limit : constant Integer := 1;
begin
   Limit := 2;  -- flagged
end Main;
```

## cycle

A cycle of units is reported in the first of them that is checked.

```ada
procedure Main is
   type Node is new Node;  -- flagged
begin
   null;
end Main;
```

## overriding

See RM 8.3.1.

```ada
package Main is
   type Shape is tagged null record;
   overriding procedure Draw (Item : Shape) is null;  -- flagged
end Main;
```

## renaming

This covers modes, null exclusions, and components that depend on discriminants (RM 8.5), also in an array iterator.

```ada
procedure Main is
   procedure Read (Item : out Integer) is null;
   procedure Get (Item : Integer) renames Read;  -- flagged
begin
   null;
end Main;
```

## choices

This covers case statements, case expressions and variant parts, and `others` in an aggregate without bounds.

```ada
procedure Main is
   Count : Natural := 0;
begin
   case Count is  -- flagged
      when 0 => null;
   end case;
end Main;
```

## library-unit

This covers private children, limited views, subunits and context clauses (RM 10.1), the position of library unit
pragmas, and what a pure or preelaborated unit depends on and elaborates (RM 10.2.1).

```ada
package Main with Pure is
   Count : Integer := 0;  -- flagged
end Main;
```

## unused-with

A clause is required if the unit, its body, a subunit or a child unit depends on it. Use clauses that must be removed
with it are its notes. The fix is unsafe if the withed unit is neither predefined nor preelaborated.

```ada
with Ada.Text_IO;  -- flagged
procedure Main is
begin
   null;
end Main;
```

## unused-use

The clause makes no required declaration or operator visible.

```ada
with Ada.Text_IO;
use Ada.Text_IO;  -- flagged
procedure Main is
begin
   Ada.Text_IO.New_Line;
end Main;
```

## unused-declaration

A recursive call does not count. Tasks, controlled objects, and exported or volatile entities are not reported.

```ada
procedure Main is
   Count : Integer;  -- flagged
begin
   null;
end Main;
```

## unused-parameter

Dispatching operations, callbacks, and bodies that start with `null` or `raise` are not reported.

```ada
function Main (Count : Integer) return Integer is  -- flagged
begin
   return 0;
end Main;
```

## hiding

The declarations of package Standard do not count.

```ada
procedure Main is
   Count : Integer := 0;
begin
   for Count in 1 .. 3 loop  -- flagged
      null;
   end loop;
end Main;
```

## rule-failure

The rule raised PropertyError, for example by evaluating an expression that is not static. Catch the exception in the
rule to skip such a node silently. For a built-in rule, this is a defect of adalyze.

## unused-suppression

A rule that is not enabled is not judged, and neither is any rule in a file that has errors.

```ada
procedure Main is
begin
   null;  -- adalyze: ignore[unused-with]  -- flagged
end Main;
```
"""
