procedure Ada.Exceptions.Last_Chance_Handler (Except : Exception_Occurrence) with No_Return;
