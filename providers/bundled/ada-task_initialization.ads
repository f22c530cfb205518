package Ada.Task_Initialization with Preelaborate is
   type Initialization_Handler is access procedure;
   procedure Set_Initialization_Handler (Handler : Initialization_Handler);
end Ada.Task_Initialization;
