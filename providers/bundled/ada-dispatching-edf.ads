with Ada.Real_Time;
with Ada.Task_Identification;
package Ada.Dispatching.EDF is
   subtype Deadline is Ada.Real_Time.Time;
   subtype Relative_Deadline is Ada.Real_Time.Time_Span;
   Default_Deadline : constant Deadline := Ada.Real_Time.Time_Last;
   Default_Relative_Deadline : constant Relative_Deadline := Ada.Real_Time.Time_Span_Last;
   procedure Set_Deadline
     (D : Deadline;
      T : Ada.Task_Identification.Task_Id := Ada.Task_Identification.Current_Task);
   function Get_Deadline
     (T : Ada.Task_Identification.Task_Id := Ada.Task_Identification.Current_Task) return Deadline;
   procedure Set_Relative_Deadline
     (D : Relative_Deadline;
      T : Ada.Task_Identification.Task_Id := Ada.Task_Identification.Current_Task);
   function Get_Relative_Deadline
     (T : Ada.Task_Identification.Task_Id := Ada.Task_Identification.Current_Task) return Relative_Deadline;
   procedure Delay_Until_And_Set_Deadline
     (Delay_Until_Time : Ada.Real_Time.Time;
      Deadline_Offset : Ada.Real_Time.Time_Span);
   function Get_Last_Release_Time
     (T : Ada.Task_Identification.Task_Id := Ada.Task_Identification.Current_Task) return Ada.Real_Time.Time;
end Ada.Dispatching.EDF;
