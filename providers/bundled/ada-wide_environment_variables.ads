package Ada.Wide_Environment_Variables with Preelaborate is
   function Value (Name : Wide_String) return Wide_String;
   function Value (Name, Default : Wide_String) return Wide_String;
   function Exists (Name : Wide_String) return Boolean;
   procedure Set (Name, Value : Wide_String);
   procedure Clear (Name : Wide_String);
   procedure Clear;
   procedure Iterate (Process : not null access procedure (Name, Value : Wide_String));
end Ada.Wide_Environment_Variables;
