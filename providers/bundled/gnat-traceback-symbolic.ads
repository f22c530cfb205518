package GNAT.Traceback.Symbolic is
   function Symbolic_Traceback (Traceback : Tracebacks_Array) return String;
   function Symbolic_Traceback (E : Ada.Exceptions.Exception_Occurrence) return String;
   function Symbolic_Traceback_No_Hex (Traceback : Tracebacks_Array) return String;
   function Symbolic_Traceback_No_Hex (E : Ada.Exceptions.Exception_Occurrence) return String;
   procedure Enable_Cache (Include_Modules : Boolean := False);
end GNAT.Traceback.Symbolic;
