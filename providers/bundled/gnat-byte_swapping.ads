with System;
package GNAT.Byte_Swapping with Pure is
   generic
      type Item is limited private;
   function Swapped2 (Input : Item) return Item;
   procedure Swap2 (Location : System.Address);
   generic
      type Item is limited private;
   function Swapped4 (Input : Item) return Item;
   procedure Swap4 (Location : System.Address);
   generic
      type Item is limited private;
   function Swapped8 (Input : Item) return Item;
   procedure Swap8 (Location : System.Address);
end GNAT.Byte_Swapping;
