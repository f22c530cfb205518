with Ada.Task_Identification; use Ada.Task_Identification;
with System; use System;
package GNAT.Threads is
   type Void_Ptr is access all Integer;

   function Create_Thread (Code : Address; Parm : Void_Ptr; Size : Natural; Prio : Integer) return Address;
   procedure Destroy_Thread (Id : Address);
   function Register_Thread return Address;
   procedure Unregister_Thread;
   procedure Unregister_Thread_Id (Thread : Address);
   procedure Get_Thread (Id, Thread : Address);
   procedure Get_Thread (Id : Task_Id; Thread : Address);
   function To_Task_Id (Id : Address) return Task_Id;
   function Make_Independent return Boolean;
end GNAT.Threads;
