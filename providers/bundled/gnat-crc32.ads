with Ada.Streams;
with Interfaces;
package GNAT.CRC32 is
   type CRC32 is new Interfaces.Unsigned_32;
   procedure Initialize (C : out CRC32);
   procedure Update (C : in out CRC32; Value : Character);
   procedure Update (C : in out CRC32; Value : String);
   procedure Update (C : in out CRC32; Value : Ada.Streams.Stream_Element);
   procedure Update (C : in out CRC32; Value : Ada.Streams.Stream_Element_Array);
   procedure Wide_Update (C : in out CRC32; Value : Wide_Character);
   procedure Wide_Update (C : in out CRC32; Value : Wide_String);
   function Get_Value (C : CRC32) return Interfaces.Unsigned_32;
end GNAT.CRC32;
