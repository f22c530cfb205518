package Ada.Tags with Preelaborate is
   type Tag is private with Preelaborable_Initialization;
   No_Tag : constant Tag;
   type Tag_Array is array (Positive range <>) of Tag;
   Tag_Error : exception;

   function Expanded_Name (T : Tag) return String;
   function Wide_Expanded_Name (T : Tag) return Wide_String;
   function Wide_Wide_Expanded_Name (T : Tag) return Wide_Wide_String;
   function External_Tag (T : Tag) return String;
   function Internal_Tag (External : String) return Tag;
   function Descendant_Tag (External : String; Ancestor : Tag) return Tag;
   function Is_Descendant_At_Same_Level (Descendant, Ancestor : Tag) return Boolean;
   function Parent_Tag (T : Tag) return Tag;
   function Interface_Ancestor_Tags (T : Tag) return Tag_Array;
   function Is_Abstract (T : Tag) return Boolean;
private
   type Tag is mod 2 ** 64;
   No_Tag : constant Tag := 0;
end Ada.Tags;
