with Ada.Real_Time;
with System;
package Ada.Dispatching.Round_Robin is
   Default_Quantum : constant Ada.Real_Time.Time_Span := Ada.Real_Time.Milliseconds (100);
   procedure Set_Quantum (Pri : System.Priority; Quantum : Ada.Real_Time.Time_Span);
   procedure Set_Quantum (Low, High : System.Priority; Quantum : Ada.Real_Time.Time_Span);
   function Actual_Quantum (Pri : System.Priority) return Ada.Real_Time.Time_Span;
   function Is_Round_Robin (Pri : System.Priority) return Boolean;
end Ada.Dispatching.Round_Robin;
