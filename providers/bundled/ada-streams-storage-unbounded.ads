package Ada.Streams.Storage.Unbounded with Preelaborate is
   type Stream_Type is new Storage_Stream_Type with private;
   overriding procedure Read
     (Stream : in out Stream_Type;
      Item : out Stream_Element_Array;
      Last : out Stream_Element_Offset);
   overriding procedure Write (Stream : in out Stream_Type; Item : Stream_Element_Array);
   overriding function Element_Count (Stream : Stream_Type) return Stream_Element_Count;
   overriding procedure Clear (Stream : in out Stream_Type);
private
   type Stream_Type is new Storage_Stream_Type with null record;
end Ada.Streams.Storage.Unbounded;
