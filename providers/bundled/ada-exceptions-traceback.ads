with System;
package Ada.Exceptions.Traceback is
   subtype Code_Loc is System.Address;
   type Tracebacks_Array is array (Positive range <>) of System.Address;
   function Tracebacks (E : Exception_Occurrence) return Tracebacks_Array;
   function Get_PC (TBE : System.Address) return Code_Loc;
end Ada.Exceptions.Traceback;
