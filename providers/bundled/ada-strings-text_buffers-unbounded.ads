package Ada.Strings.Text_Buffers.Unbounded with Preelaborate is
   type Buffer_Type is new Root_Buffer_Type with private;
   function Get (Buffer : in out Buffer_Type) return String;
   function Wide_Get (Buffer : in out Buffer_Type) return Wide_String;
   function Wide_Wide_Get (Buffer : in out Buffer_Type) return Wide_Wide_String;
   function Get_UTF_8 (Buffer : in out Buffer_Type) return UTF_Encoding.UTF_8_String;
   function Wide_Get_UTF_16 (Buffer : in out Buffer_Type) return UTF_Encoding.UTF_16_Wide_String;
private
   type Buffer_Type is new Root_Buffer_Type with null record;
   overriding procedure Put (Buffer : in out Buffer_Type; Item : String);
   overriding procedure Wide_Put (Buffer : in out Buffer_Type; Item : Wide_String);
   overriding procedure Wide_Wide_Put (Buffer : in out Buffer_Type; Item : Wide_Wide_String);
   overriding procedure Put_UTF_8 (Buffer : in out Buffer_Type; Item : UTF_Encoding.UTF_8_String);
   overriding procedure Wide_Put_UTF_16 (Buffer : in out Buffer_Type; Item : UTF_Encoding.UTF_16_Wide_String);
   overriding procedure New_Line (Buffer : in out Buffer_Type);
end Ada.Strings.Text_Buffers.Unbounded;
