with Ada.Strings.UTF_Encoding.Wide_Wide_Strings;
package Ada.Strings.Text_Buffers with Pure is
   type Text_Buffer_Count is range 0 .. 2 ** 31 - 1;
   New_Line_Count : constant Text_Buffer_Count := 1;
   Standard_Indent : constant Text_Buffer_Count := 3;
   type Root_Buffer_Type is abstract tagged limited private;

   procedure Put (Buffer : in out Root_Buffer_Type; Item : String) is abstract;
   procedure Wide_Put (Buffer : in out Root_Buffer_Type; Item : Wide_String) is abstract;
   procedure Wide_Wide_Put (Buffer : in out Root_Buffer_Type; Item : Wide_Wide_String) is abstract;
   procedure Put_UTF_8 (Buffer : in out Root_Buffer_Type; Item : UTF_Encoding.UTF_8_String) is abstract;
   procedure Wide_Put_UTF_16
     (Buffer : in out Root_Buffer_Type;
      Item : UTF_Encoding.UTF_16_Wide_String) is abstract;
   procedure New_Line (Buffer : in out Root_Buffer_Type) is abstract;
   function Current_Indent (Buffer : Root_Buffer_Type) return Text_Buffer_Count;
   procedure Increase_Indent
     (Buffer : in out Root_Buffer_Type;
      Amount : Text_Buffer_Count := Standard_Indent);
   procedure Decrease_Indent
     (Buffer : in out Root_Buffer_Type;
      Amount : Text_Buffer_Count := Standard_Indent);
private
   type Root_Buffer_Type is abstract tagged limited null record;
end Ada.Strings.Text_Buffers;
