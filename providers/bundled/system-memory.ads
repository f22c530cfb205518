package System.Memory is
   type size_t is mod 2 ** 64;
   function Alloc (Size : size_t) return Address;
   function Realloc (Ptr : Address; Size : size_t) return Address;
   procedure Free (Ptr : Address);
end System.Memory;
