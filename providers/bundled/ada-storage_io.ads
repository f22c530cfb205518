with Ada.IO_Exceptions;
with System.Storage_Elements;
generic
   type Element_Type is private;
package Ada.Storage_IO with Preelaborate is
   Buffer_Size : constant System.Storage_Elements.Storage_Count := Element_Type'Max_Size_In_Storage_Elements;
   subtype Buffer_Type is System.Storage_Elements.Storage_Array (1 .. Buffer_Size);
   Data_Error : exception renames IO_Exceptions.Data_Error;

   procedure Read (Buffer : Buffer_Type; Item : out Element_Type);
   procedure Write (Buffer : out Buffer_Type; Item : Element_Type);
end Ada.Storage_IO;
