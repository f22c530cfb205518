with Ada.Real_Time;
with Ada.Task_Identification;
package System.Multiprocessors.Dispatching_Domains is
   type Dispatching_Domain (<>) is limited private;
   System_Dispatching_Domain : constant Dispatching_Domain;
   type CPU_Set is array (CPU range <>) of Boolean;
   Dispatching_Domain_Error : exception;

   function Create (First : CPU; Last : CPU_Range) return Dispatching_Domain;
   function Create (Set : CPU_Set) return Dispatching_Domain;
   function Get_First_CPU (Domain : Dispatching_Domain) return CPU;
   function Get_Last_CPU (Domain : Dispatching_Domain) return CPU_Range;
   function Get_CPU_Set (Domain : Dispatching_Domain) return CPU_Set;
   function Get_Dispatching_Domain
     (T : Ada.Task_Identification.Task_Id := Ada.Task_Identification.Current_Task) return Dispatching_Domain;
   procedure Assign_Task
     (Domain : in out Dispatching_Domain;
      CPU : CPU_Range := Not_A_Specific_CPU;
      T : Ada.Task_Identification.Task_Id := Ada.Task_Identification.Current_Task);
   procedure Set_CPU
     (CPU : CPU_Range;
      T : Ada.Task_Identification.Task_Id := Ada.Task_Identification.Current_Task);
   function Get_CPU
     (T : Ada.Task_Identification.Task_Id := Ada.Task_Identification.Current_Task) return CPU_Range;
   procedure Delay_Until_And_Set_CPU (Delay_Until_Time : Ada.Real_Time.Time; CPU : CPU_Range);
private
   type Dispatching_Domain is null record;
   System_Dispatching_Domain : constant Dispatching_Domain := (null record);
end System.Multiprocessors.Dispatching_Domains;
