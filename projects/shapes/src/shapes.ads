package Shapes is

   type Length is delta 0.01 digits 9;

   type Shape is abstract tagged null record;

   --  The surface that the shape covers.
   function Area (Self : Shape) return Length is abstract;

   type Square is new Shape with record
      Side : Length;  --  In metres.
   end record;

   overriding function Area (Self : Square) return Length;

   type Circle is new Shape with record
      Radius : Length;
   end record;

   overriding function Area (Self : Circle) return Length;

end Shapes;
