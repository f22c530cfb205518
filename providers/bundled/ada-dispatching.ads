package Ada.Dispatching with Preelaborate is
   Dispatching_Policy_Error : exception;
   procedure Yield;
end Ada.Dispatching;
