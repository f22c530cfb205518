with Ada.Strings.Maps;
with GNAT.Array_Split;
package GNAT.String_Split is new GNAT.Array_Split
  (Character, String, Ada.Strings.Maps.Character_Set,
   Ada.Strings.Maps.To_Set, Ada.Strings.Maps.Is_In);
