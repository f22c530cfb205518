with Ada.Unchecked_Deallocation;
package System.Strings with Preelaborate is
   type String_Access is access all String;
   type String_List is array (Positive range <>) of String_Access;
   type String_List_Access is access all String_List;
   procedure Free is new Ada.Unchecked_Deallocation (String, String_Access);
   procedure Free (Arg : in out String_List_Access);
end System.Strings;
