with Ada.Text_IO; use Ada.Text_IO;
with Shapes;      use Shapes;

procedure Main is
   package Length_IO is new Decimal_IO (Length);

   Tile : constant Square := (Side => 0.5);
   Pond : constant Circle := (Radius => 2.0);
begin
   Length_IO.Put (Tile.Area + Area (Pond));
   New_Line;
end Main;
