with Ada.Containers.Synchronized_Queue_Interfaces;
with System;
generic
   with package Queue_Interfaces is new Ada.Containers.Synchronized_Queue_Interfaces (<>);
   Default_Ceiling : System.Any_Priority := System.Priority'Last;
package Ada.Containers.Unbounded_Synchronized_Queues with Preelaborate is
   package Implementation is
   end Implementation;

   protected type Queue
     (Ceiling : System.Any_Priority := Default_Ceiling)
     with Priority => Ceiling
   is new Queue_Interfaces.Queue with
      overriding entry Enqueue (New_Item : Queue_Interfaces.Element_Type);
      overriding entry Dequeue (Element : out Queue_Interfaces.Element_Type);
      overriding function Current_Use return Count_Type;
      overriding function Peak_Use return Count_Type;
   end Queue;
end Ada.Containers.Unbounded_Synchronized_Queues;
