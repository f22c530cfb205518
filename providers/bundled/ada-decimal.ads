package Ada.Decimal with Pure is
   Max_Scale : constant := 38;
   Min_Scale : constant := -38;
   Min_Delta : constant := 1.0E-38;
   Max_Delta : constant := 1.0E+38;
   Max_Decimal_Digits : constant := 38;

   generic
      type Dividend_Type is delta <> digits <>;
      type Divisor_Type is delta <> digits <>;
      type Quotient_Type is delta <> digits <>;
      type Remainder_Type is delta <> digits <>;
   procedure Divide
     (Dividend : Dividend_Type;
      Divisor : Divisor_Type;
      Quotient : out Quotient_Type;
      Remainder : out Remainder_Type);
end Ada.Decimal;
