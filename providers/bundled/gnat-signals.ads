with Ada.Interrupts; use Ada.Interrupts;
package GNAT.Signals is
   procedure Block_Signal (Signal : Interrupt_ID);
   procedure Unblock_Signal (Signal : Interrupt_ID);
   function Is_Blocked (Signal : Interrupt_ID) return Boolean;
end GNAT.Signals;
