package Ada.Dispatching.Non_Preemptive with Preelaborate is
   procedure Yield_To_Higher;
   procedure Yield_To_Same_Or_Higher renames Yield;
end Ada.Dispatching.Non_Preemptive;
