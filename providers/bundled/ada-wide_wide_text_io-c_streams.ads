with Interfaces.C_Streams;
package Ada.Wide_Wide_Text_IO.C_Streams is
   package ICS renames Interfaces.C_Streams;
   function C_Stream (F : File_Type) return ICS.FILEs;
   procedure Open
     (File : in out File_Type;
      Mode : File_Mode;
      C_Stream : ICS.FILEs;
      Form, Name : String := "");
end Ada.Wide_Wide_Text_IO.C_Streams;
