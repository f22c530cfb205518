with System;
package GNAT.Semaphores is
   Default_Ceiling : constant System.Priority := System.Default_Priority;
   protected type Counting_Semaphore (Initial_Value : Natural; Ceiling : System.Priority) is
      entry Seize;
      procedure Release;
   end Counting_Semaphore;
   protected type Binary_Semaphore (Initially_Available : Boolean; Ceiling : System.Priority) is
      entry Seize;
      procedure Release;
   end Binary_Semaphore;
end GNAT.Semaphores;
