with Interfaces; use Interfaces;
package GNAT.Random_Numbers is
   type Generator is limited private;
   type Initialization_Vector is array (Integer range <>) of Unsigned_32;
   Max_Image_Width : constant := 6891;

   function Random (Gen : Generator) return Float;
   function Random (Gen : Generator) return Long_Float;
   function Random (Gen : Generator) return Integer;
   function Random (Gen : Generator) return Long_Integer;
   function Random (Gen : Generator) return Integer_32;
   function Random (Gen : Generator) return Integer_64;
   function Random (Gen : Generator) return Integer_128;
   function Random (Gen : Generator) return Unsigned_32;
   function Random (Gen : Generator) return Unsigned_64;
   function Random (Gen : Generator) return Unsigned_128;
   function Random_Gaussian (Gen : Generator) return Float;
   function Random_Gaussian (Gen : Generator) return Long_Float;
   generic
      type Result_Subtype is (<>);
      Default_Min : Result_Subtype := Result_Subtype'Val (0);
   function Random_Discrete
     (Gen : Generator;
      Min : Result_Subtype := Default_Min;
      Max : Result_Subtype := Result_Subtype'Last) return Result_Subtype;
   generic
      type Result_Subtype is delta <>;
      Default_Min : Result_Subtype := 0.0;
   function Random_Ordinary_Fixed
     (Gen : Generator;
      Min : Result_Subtype := Default_Min;
      Max : Result_Subtype := Result_Subtype'Last) return Result_Subtype;
   generic
      type Result_Subtype is delta <> digits <>;
      Default_Min : Result_Subtype := 0.0;
   function Random_Decimal_Fixed
     (Gen : Generator;
      Min : Result_Subtype := Default_Min;
      Max : Result_Subtype := Result_Subtype'Last) return Result_Subtype;
   generic
      type Result_Subtype is digits <>;
   function Random_Float (Gen : Generator) return Result_Subtype;

   procedure Reset (Gen : out Generator);
   procedure Reset (Gen : out Generator; From_State : Generator);
   procedure Reset (Gen : out Generator; From_Image : String);
   procedure Reset (Gen : out Generator; Initiator : Initialization_Vector);
   procedure Reset (Gen : out Generator; Initiator : Integer);
   procedure Reset (Gen : out Generator; Initiator : Integer_32);
   procedure Reset (Gen : out Generator; Initiator : Unsigned_32);
   function Image (Gen : Generator) return String;
private
   type Generator is limited null record;
end GNAT.Random_Numbers;
