with Ada.Text_IO;
with Arch;

procedure Main is
   Highest : constant Arch.Target_Address := Arch.Target_Address'Last;
begin
   Ada.Text_IO.Put_Line (Arch.Target_Address'Image (Highest));
end Main;
