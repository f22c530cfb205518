package Ada.Command_Line.Remove with Preelaborate is
   procedure Remove_Argument (Number : Positive);
   procedure Remove_Argument (Argument : String);
   procedure Remove_Arguments (From : Positive; To : Natural);
   procedure Remove_Arguments (Argument_Prefix : String);
end Ada.Command_Line.Remove;
