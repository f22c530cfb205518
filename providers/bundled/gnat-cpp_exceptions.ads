with Ada.Exceptions; use Ada.Exceptions;
package GNAT.CPP_Exceptions is
   generic
      type T is private;
   procedure Raise_Cpp_Exception (Id : Exception_Id; Value : T);
   generic
      type T is private;
   function Get_Object (X : Exception_Occurrence) return T;
end GNAT.CPP_Exceptions;
