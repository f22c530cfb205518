package System.Float_Control with Pure is
   procedure Reset;
end System.Float_Control;
