with Ada.Streams;
package Ada.Exceptions with Preelaborate is
   type Exception_Id is private with Preelaborable_Initialization;
   Null_Id : constant Exception_Id;
   type Exception_Occurrence is limited private with Preelaborable_Initialization;
   type Exception_Occurrence_Access is access all Exception_Occurrence;
   Null_Occurrence : constant Exception_Occurrence;

   function Exception_Name (Id : Exception_Id) return String;
   function Exception_Name (X : Exception_Occurrence) return String;
   function Wide_Exception_Name (Id : Exception_Id) return Wide_String;
   function Wide_Exception_Name (X : Exception_Occurrence) return Wide_String;
   function Wide_Wide_Exception_Name (Id : Exception_Id) return Wide_Wide_String;
   function Wide_Wide_Exception_Name (X : Exception_Occurrence) return Wide_Wide_String;
   function Exception_Identity (X : Exception_Occurrence) return Exception_Id;
   function Exception_Message (X : Exception_Occurrence) return String;
   function Exception_Information (X : Exception_Occurrence) return String;
   procedure Raise_Exception (E : Exception_Id; Message : String := "") with No_Return;
   procedure Reraise_Occurrence (X : Exception_Occurrence);
   procedure Save_Occurrence (Target : out Exception_Occurrence; Source : Exception_Occurrence);
   function Save_Occurrence (Source : Exception_Occurrence) return Exception_Occurrence_Access;
   procedure Read_Exception_Occurrence
     (Stream : not null access Ada.Streams.Root_Stream_Type'Class;
      Item : out Exception_Occurrence);
   procedure Write_Exception_Occurrence
     (Stream : not null access Ada.Streams.Root_Stream_Type'Class;
      Item : Exception_Occurrence);
   for Exception_Occurrence'Read use Read_Exception_Occurrence;
   for Exception_Occurrence'Write use Write_Exception_Occurrence;
private
   type Exception_Id is mod 2 ** 64;
   Null_Id : constant Exception_Id := 0;
   type Exception_Occurrence is null record;
   Null_Occurrence : constant Exception_Occurrence := (null record);
end Ada.Exceptions;
