package GNAT.Ctrl_C is
   type Handler_Type is access procedure;
   procedure Install_Handler (Handler : Handler_Type);
   procedure Uninstall_Handler;
end GNAT.Ctrl_C;
