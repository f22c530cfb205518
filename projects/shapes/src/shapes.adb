package body Shapes is

   Pi : constant := 3.14;

   overriding function Area (Self : Square) return Length is
   begin
      return Self.Side * Self.Side;
   end Area;

   overriding function Area (Self : Circle) return Length is
   begin
      return Pi * Length (Self.Radius * Self.Radius);
   end Area;

end Shapes;
