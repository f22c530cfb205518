with System.Strings;
package Ada.Command_Line.Response_File is
   subtype String_Access is System.Strings.String_Access;
   subtype Argument_List is System.Strings.String_List;
   Max_Line_Length : constant := 4096;
   File_Does_Not_Exist, Line_Too_Long, No_Closing_Quote, Circularity_Detected : exception;

   procedure Free (S : in out String_Access) renames System.Strings.Free;
   function Arguments_From
     (Response_File_Name : String;
      Recursive, Ignore_Non_Existing_Files : Boolean := False) return Argument_List;
end Ada.Command_Line.Response_File;
