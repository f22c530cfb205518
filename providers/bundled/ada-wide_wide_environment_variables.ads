package Ada.Wide_Wide_Environment_Variables with Preelaborate is
   function Value (Name : Wide_Wide_String) return Wide_Wide_String;
   function Value (Name, Default : Wide_Wide_String) return Wide_Wide_String;
   function Exists (Name : Wide_Wide_String) return Boolean;
   procedure Set (Name, Value : Wide_Wide_String);
   procedure Clear (Name : Wide_Wide_String);
   procedure Clear;
   procedure Iterate (Process : not null access procedure (Name, Value : Wide_Wide_String));
end Ada.Wide_Wide_Environment_Variables;
