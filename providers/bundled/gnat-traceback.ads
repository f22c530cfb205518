with Ada.Exceptions.Traceback;
package GNAT.Traceback is
   subtype Code_Loc is Ada.Exceptions.Traceback.Code_Loc;
   subtype Tracebacks_Array is Ada.Exceptions.Traceback.Tracebacks_Array;
   procedure Call_Chain (Traceback : out Tracebacks_Array; Len : out Natural);
   function Call_Chain (Max_Len : Positive; Skip_Frames : Natural := 1) return Tracebacks_Array;
end GNAT.Traceback;
