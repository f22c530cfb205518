package System.Stack_Usage.Tasking is
   subtype Stack_Usage_Result is Task_Result;
   type Stack_Usage_Result_Array is array (Positive range <>) of Stack_Usage_Result;

   function Get_Current_Task_Usage return Stack_Usage_Result;
   function Get_All_Tasks_Usage return Stack_Usage_Result_Array;
   procedure Report_Current_Task;
   procedure Report_All_Tasks;
   procedure Print (Obj : Stack_Usage_Result);
end System.Stack_Usage.Tasking;
