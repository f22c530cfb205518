with Ada.Strings.Wide_Maps;
with GNAT.Array_Split;
package GNAT.Wide_String_Split is new GNAT.Array_Split
  (Wide_Character, Wide_String, Ada.Strings.Wide_Maps.Wide_Character_Set,
   Ada.Strings.Wide_Maps.To_Set, Ada.Strings.Wide_Maps.Is_In);
