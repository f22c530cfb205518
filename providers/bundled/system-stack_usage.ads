package System.Stack_Usage with Preelaborate is
   Task_Name_Length : constant := 32;
   type Task_Result is record
      Task_Name : String (1 .. Task_Name_Length);
      Value, Stack_Size : Natural;
   end record;
end System.Stack_Usage;
