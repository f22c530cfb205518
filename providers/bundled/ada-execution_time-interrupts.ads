with Ada.Interrupts;
package Ada.Execution_Time.Interrupts is
   function Clock (Interrupt : Ada.Interrupts.Interrupt_Id) return CPU_Time;
   function Supported (Interrupt : Ada.Interrupts.Interrupt_Id) return Boolean;
end Ada.Execution_Time.Interrupts;
