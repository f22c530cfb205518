package Ada.Synchronous_Barriers with Preelaborate is
   subtype Barrier_Limit is Positive range 1 .. Positive'Last;
   type Synchronous_Barrier (Release_Threshold : Barrier_Limit) is limited private;
   procedure Wait_For_Release (The_Barrier : in out Synchronous_Barrier; Notified : out Boolean);
private
   type Synchronous_Barrier (Release_Threshold : Barrier_Limit) is limited null record;
end Ada.Synchronous_Barriers;
