with System;
package Interfaces.VxWorks.Int_Connection is
   type Interrupt_Connector is access function
     (Vector : Interrupt_Vector;
      Handler : VOIDFUNCPTR;
      Parameter : System.Address := System.Null_Address) return STATUS;

   procedure Connect (Connector : Interrupt_Connector);
end Interfaces.VxWorks.Int_Connection;
