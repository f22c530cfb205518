with System;
package GNAT.Memory_Dump with Preelaborate is
   type Prefix_Type is (Absolute_Address, Offset, None);
   procedure Dump (Addr : System.Address; Count : Natural);
   procedure Dump (Addr : System.Address; Count : Natural; Prefix : Prefix_Type);
end GNAT.Memory_Dump;
