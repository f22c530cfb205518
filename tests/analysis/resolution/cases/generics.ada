--- rings.ads
generic
   type {element}Element is private;
   {zero}Zero : Element;
   with function {plus}"+" (L, R : Element) return Element is <>;
package Rings is
   type Cell is record {value}Value : Element := {>zero}Zero; end record;
   function {sum}Sum (A, B : Cell) return Element is (A.Value {>plus}+ B.Value);
   generic
      with procedure {visit}Visit (E : Element);
   procedure {each}Each ({each_cell}C : Cell);
end Rings;
--- rings.adb
package body Rings is
   procedure {>each}Each ({>each_cell}C : Cell) is
   begin
      {>visit}Visit (C.Value);
      {>each}Each (C);
   end Each;
end Rings;
--- rings-powers.ads
generic
package Rings.Powers is
   function {double}Double (C : Cell) return Element is ({>sum}Sum (C, C));
end Rings.Powers;
--- folds.ads
with Rings;
generic
   with package {ring}Ring is new Rings (<>);
package Folds is
   use Ring;
   function {fold}Fold (C : Cell) return {>ring}Ring.{>element}Element is ({>zero}Zero {>plus}+ C.{>value}Value);
end Folds;
--- mixins.ads
package Mixins is
   type Root is tagged null record;
   procedure {root_run}Run (R : Root) is null;
   generic
      type Parent is new Root with private;
   package Logged is
      type Child is new Parent with null record;
      Sample : Child;
      Action : access procedure (C : Child) := {>root_run}Run'Access;
   end Logged;
   generic
      with function {source}Source return Integer;
   function {twice}Twice return Integer;
   function {>twice}Twice return Integer is (2 * {>source}Source);
end Mixins;
--- main.adb
with Rings.Powers; with Folds; with Mixins;
procedure Main is
   type Point is record {x}X : Integer; end record;
   function {add}"+" (L, R : Point) return Point is (L);
   procedure Show (N : Integer) is null;
   procedure {show}Show (P : Point) is null;
   generic package Circles renames Rings;
   package Points is new Circles ({>element}Element => Point, {>zero}Zero => ({>x}X => 0), {>plus}"+" => {>add}"+");
   package Counts is new Rings (Integer, 0, {>}"+");
   package Point_Powers is new Points.Powers;
   package Point_Folds is new Folds ({>ring}Ring => Points);
   procedure {show_all}Show_All is new Points.{>each}Each ({>show}Show);
   type Worker is new Mixins.Root with record {load}Load : Integer; end record;
   procedure {worker_run}Run (W : Worker) is null;
   package Logged_Workers is new Mixins.Logged (Worker);
   C : Points.Cell;
   N : Integer := C.{>value}Value.{>x}X + Point_Powers.{>double}Double (C).{>x}X + Point_Folds.{>fold}Fold (C).{>x}X;
   use Points, Counts;
begin
   {>show_all}Show_All ({>each_cell}C => C);
   {>show}Show ({>sum}Sum (C, C));
   N := Logged_Workers.Sample.{>load}Load;
   Logged_Workers.Sample.{>worker_run}Run;
   N := Counts.{!undeclared}Zero;
end Main;
