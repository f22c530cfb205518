package System.Task_Lock with Preelaborate is
   procedure Lock;
   procedure Unlock;
end System.Task_Lock;
