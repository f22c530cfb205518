package System.Assertions is
   Assert_Failure : exception;
   procedure Raise_Assert_Failure (Msg : String) with No_Return;
end System.Assertions;
