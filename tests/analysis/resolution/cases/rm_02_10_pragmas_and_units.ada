--- settings.ads
package Settings is
   procedure {outer_log}Log (B : Boolean) is null;
   package Inner is
      procedure Log (N : Integer) is null;
      procedure {last_log}Log (N : Float) is null;
      --  RM 2.8, 13.1(5): a local name denotes the overloads of the innermost region that has any.
      pragma Inline ({>last_log}Log);
   end Inner;
   type {counter}Counter is range 0 .. 9;
   pragma Ada_2012 ({>counter}Counter);
   --  RM 2.8(11): the arguments of an unrecognized pragma are not resolved.
   pragma Vendor_Specific ({>}Counter, {>}Unknown);
end Settings;
--- kernel.ads
with Settings;
package Kernel is procedure Start; end Kernel;
--- kernel.adb
package body Kernel is procedure Start is separate; end Kernel;
--- kernel-start.adb
--  RM 10.1.2(5): the with clauses of a declaration apply to its body, its subunits and its children.
separate (Kernel) procedure Start is begin Settings.{>outer_log}Log (True); end Start;
--- kernel-clock.ads
package Kernel.Clock is Ticks : Settings.{>counter}Counter; end Kernel.Clock;
--- unrelated.ads
with Kernel;
package Unrelated is Ticks : {!undeclared}Settings.Counter; end Unrelated;
--- versions.ads
--  RM 10.1.4(3): a later unit replaces an earlier one of the same name.
package Versions is Number : Integer := 1; end Versions;
package Versions is {later}Number : Integer := 2; end Versions;
--- version_user.ads
with Versions;
package Version_User is N : Integer := Versions.{>later}Number; end Version_User;
--- halt.adb
with System.Machine_Code; use System.Machine_Code;
procedure Halt is
begin
   --  RM 13.8: a code statement is a qualified expression, and not a call.
   Asm_Insn'(Asm ("nop"));
end Halt;
