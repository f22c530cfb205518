package System.String_Hash with Pure is
   generic
      type Char_Type is (<>);
      type Key_Type is array (Positive range <>) of Char_Type;
      type Hash_Type is mod <>;
   function Hash (Key : Key_Type) return Hash_Type;
end System.String_Hash;
