package Ada.Environment_Variables with Preelaborate is
   function Value (Name : String) return String;
   function Value (Name, Default : String) return String;
   function Exists (Name : String) return Boolean;
   procedure Set (Name, Value : String);
   procedure Clear (Name : String);
   procedure Clear;
   procedure Iterate (Process : not null access procedure (Name, Value : String));
end Ada.Environment_Variables;
