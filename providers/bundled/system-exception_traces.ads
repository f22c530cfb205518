with Ada.Exceptions.Traceback;
package System.Exception_Traces is
   type Trace_Kind is (Every_Raise, Unhandled_Raise, Unhandled_Raise_In_Main);
   type Traceback_Decorator is access function (Traceback : Ada.Exceptions.Traceback.Tracebacks_Array) return String;

   procedure Trace_On (Kind : Trace_Kind);
   procedure Trace_Off;
   procedure Set_Trace_Decorator (Decorator : Traceback_Decorator);
end System.Exception_Traces;
