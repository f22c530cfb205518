package GNAT.Exceptions with Pure is
   type Exception_Type is limited null record;
   CE, PE, SE, TE : constant Exception_Type with Import;
   procedure Raise_Exception (E : Exception_Type; Message : String) with No_Return;
end GNAT.Exceptions;
