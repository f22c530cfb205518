with System;
package Interfaces.VxWorks with Preelaborate is
   subtype int is Integer;
   type STATUS is new int;
   type BOOL is new int;
   type VOIDFUNCPTR is access procedure (parameter : System.Address);
   type Interrupt_Vector is new System.Address;
   type Exception_Vector is new System.Address;
   type FP_CONTEXT is private;
   OK : constant STATUS := 0;
   ERROR : constant STATUS := -1;

   function INUM_TO_IVEC (intNum : int) return Interrupt_Vector;
   function intConnect
     (vector : Interrupt_Vector;
      handler : VOIDFUNCPTR;
      parameter : System.Address := System.Null_Address) return STATUS;
   function intContext return BOOL;
   function intVecGet (Vector : Interrupt_Vector) return VOIDFUNCPTR;
   procedure intVecSet (Vector : Interrupt_Vector; Handler : VOIDFUNCPTR);
   function sysIntEnable (intLevel : int) return STATUS;
   function sysIntDisable (intLevel : int) return STATUS;
   function sysBusIntAck (intLevel : int) return STATUS;
   function sysBusIntGen (intLevel, Intnum : int) return STATUS;
   procedure logMsg (fmt : String; arg1, arg2, arg3, arg4, arg5, arg6 : int := 0);
   procedure fppSave (pFpContext : in out FP_CONTEXT);
   procedure fppRestore (pFpContext : in out FP_CONTEXT);
private
   type FP_CONTEXT is null record;
end Interfaces.VxWorks;
