with Ada.Streams; use Ada.Streams;
package GNAT.Rewrite_Data is
   type Buffer (<>) is limited private;
   type Buffer_Ref is access all Buffer;

   function Create (Pattern, Value : String; Size : Stream_Element_Offset := 1024) return Buffer;
   function Size (B : Buffer) return Natural;
   procedure Reset (B : in out Buffer);
   procedure Link (From : in out Buffer; To : Buffer_Ref);
   procedure Flush (B : in out Buffer; Output : not null access procedure (Data : Stream_Element_Array));
   procedure Write
     (B : in out Buffer;
      Data : Stream_Element_Array;
      Output : not null access procedure (Data : Stream_Element_Array));
   procedure Rewrite
     (B : in out Buffer;
      Input : not null access procedure (Buffer : out Stream_Element_Array; Last : out Stream_Element_Offset);
      Output : not null access procedure (Data : Stream_Element_Array));
private
   type Buffer is limited null record;
end GNAT.Rewrite_Data;
