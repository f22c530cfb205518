with Ada.Streams;
package GNAT.SHA224 is
   type Context is private;
   Initial_Context : constant Context;
   Hash_Length : constant := 28;
   subtype Message_Digest is String (1 .. 2 * Hash_Length);
   subtype Binary_Message_Digest is Ada.Streams.Stream_Element_Array (1 .. Hash_Length);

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
private
   type Context is null record;
   Initial_Context : constant Context := (null record);
end GNAT.SHA224;
