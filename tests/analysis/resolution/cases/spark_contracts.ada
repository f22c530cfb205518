--- stacks.ads
package Stacks with Abstract_State => {state}State is
   pragma Initial_Condition ({>depth}Depth = 0);
   {depth}Depth : Natural := 0;
   {overflow}Overflow : exception;
   {is_ghost}Is_Ghost : constant Boolean := True;
   type Pair is record {left}Left, Right : Integer; end record;
   function {valid}Is_Valid (Item : Integer) return Boolean with Ghost => Silver;
   Model : Integer with Ghost => {>is_ghost}Is_Ghost;
   procedure Push ({item}Item : in out Pair)
     with Pre => (Runtime => {>depth}Depth < 9, Static => {>valid}Is_Valid (Item.Left)),
          Contract_Cases => (Static => ({>depth}Depth = 0 => Item.Left = 0, others => {>valid}Is_Valid (1))),
          Subprogram_Variant => (Static => (Decreases => {>depth}Depth)),
          Exceptional_Cases => ({>overflow}Overflow | Program_Error => {>item}Item.Left > 0, others => False),
          Exit_Cases =>
            ({>is_ghost}Is_Ghost => (Exception_Raised => {>overflow}Overflow),
             {>depth}Depth = 1 => Program_Exit,
             others => Normal_Return),
          Program_Exit => {>depth}Depth = 1,
          Modifies => ({>state}State, Item.{>left}Left when {>depth}Depth > 0, ({>item}Item.Right, Depth) when False),
          Annotate => (GNATprove, Logical_Equal, "Model", {>valid}Is_Valid);
   procedure Pop ({popped}Item : out Pair);
   pragma Exceptional_Cases (({>overflow}Overflow => {>popped}Item.Left = 0));
   pragma Modifies (({>popped}Item when {>depth}Depth > 0));
   procedure Clear with Exceptional_Cases => ({!wrong-kind}Depth => True), Post => (Gold => {!type-mismatch}Depth);
   type {queue}Queue is private;
   pragma Default_Initial_Condition ({>empty}Is_Empty ({>queue}Queue));
   function {empty}Is_Empty (Self : Queue) return Boolean;
private
   type Queue is null record;
end Stacks;
--- main.adb
procedure Main is
   {total}Total : Integer := 0;
   Values : array (1 .. 2) of Integer;
   procedure {trace}Trace is null;
begin
   <<{start}Start>>
   {outer}Outer : for {index}Index in 1 .. 2 loop
      pragma Loop_Invariant (Gold => {>total}Total >= Total'Loop_Entry ({>outer}Outer));
      pragma Loop_Invariant (Values'Loop_Entry ({>index}Index) = Values'Loop_Entry (Outer) (1));
      pragma Loop_Variant (Static => (Increases => {>index}Index));
      pragma Loop_Variant (Structural => {>total}Total);
      pragma Assert (Runtime => {>total}Total > 0, Static => {>total}Total'At ({>start}Start) = 0);
      pragma Assert (Gold => ({>total}Total > 0, "not positive: " & {>total}Total'Image));
      pragma Debug (Gold => {>trace}Trace, Silver => {>trace}Trace);
   end loop Outer;
end Main;
--- clocks.ads
package Clocks is
   pragma Abstract_State (({ticks}Ticks, ({alarm}Alarm with External)));
   pragma Initializes ({>alarm}Alarm);
   function {read}Ticks return Integer with Global => {>ticks}Ticks;
   Start : constant Integer := {>read}Ticks;
end Clocks;
--- clocks.adb
package body Clocks with Refined_State => ({>ticks}Ticks => {>count}Count, {>alarm}Alarm => null) is
   {count}Count : Integer := 0;
   function Ticks return Integer is (Count);
end Clocks;
