with Ada.Strings.Wide_Wide_Maps;
with GNAT.Array_Split;
package GNAT.Wide_Wide_String_Split is new GNAT.Array_Split
  (Wide_Wide_Character, Wide_Wide_String, Ada.Strings.Wide_Wide_Maps.Wide_Wide_Character_Set,
   Ada.Strings.Wide_Wide_Maps.To_Set, Ada.Strings.Wide_Wide_Maps.Is_In);
