package System.CRTL with Preelaborate is
   subtype chars is Address;
   subtype FILEs is Address;
   subtype int is Integer;
   type long is range -2 ** 63 .. 2 ** 63 - 1;
   type int64 is range -2 ** 63 .. 2 ** 63 - 1;
   type size_t is mod 2 ** Standard'Address_Size;
   type ssize_t is range -2 ** (Standard'Address_Size - 1) .. 2 ** (Standard'Address_Size - 1) - 1;
   type Filename_Encoding is (UTF8, ASCII_8bits, Unspecified);

   function malloc (Size : size_t) return Address;
   function realloc (Ptr : Address; Size : size_t) return Address;
   procedure free (Ptr : Address);
   procedure memcpy (S1 : Address; S2 : Address; N : size_t);
   procedure memmove (S1 : Address; S2 : Address; N : size_t);
   function strlen (A : Address) return size_t;
end System.CRTL;
