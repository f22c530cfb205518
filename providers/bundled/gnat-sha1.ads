with Ada.Streams;
package GNAT.SHA1 is
   type Context is private;
   Initial_Context : constant Context;
   Hash_Length : constant := 20;
   Word_Length : constant Ada.Streams.Stream_Element_Offset := 4;
   subtype Message_Digest is String (1 .. 2 * Hash_Length);
   subtype Binary_Message_Digest is Ada.Streams.Stream_Element_Array (1 .. Hash_Length);

   function "=" (L, R : Context) return Boolean is abstract;
   function HMAC_Initial_Context (Key : String) return Context;
   procedure Update (C : in out Context; Input : String);
   procedure Update (C : in out Context; Input : Ada.Streams.Stream_Element_Array);
   procedure Wide_Update (C : in out Context; Input : Wide_String);
   function Digest (C : Context) return Message_Digest;
   function Digest (S : String) return Message_Digest;
   function Digest (A : Ada.Streams.Stream_Element_Array) return Message_Digest;
   function Wide_Digest (W : Wide_String) return Message_Digest;
   function Digest (C : Context) return Binary_Message_Digest;
   function Digest (S : String) return Binary_Message_Digest;
   function Digest (A : Ada.Streams.Stream_Element_Array) return Binary_Message_Digest;
   function Wide_Digest (W : Wide_String) return Binary_Message_Digest;
   type Hash_Stream (C : access Context) is new Ada.Streams.Root_Stream_Type with private;
private
   type Context is null record;
   type Hash_Stream (C : access Context) is new Ada.Streams.Root_Stream_Type with null record;
   overriding procedure Read
     (Stream : in out Hash_Stream;
      Item : out Ada.Streams.Stream_Element_Array;
      Last : out Ada.Streams.Stream_Element_Offset);
   overriding procedure Write (Stream : in out Hash_Stream; Item : Ada.Streams.Stream_Element_Array);
   Initial_Context : constant Context := (null record);
end GNAT.SHA1;
