--- main.adb
procedure Main is
   type Point is record {x}X, Y : Integer; end record;
   type Segment is record Start, Stop : Point; Is_Open : Boolean; end record;
   subtype {small}Small is Integer range 0 .. 9;
   Line : Segment;
   {outer}Offset : Integer;
begin
   case Line is
      when (Start => ({>x}X => {>small}Small is {bound}Offset, Y => 0), Stop => <>, Is_Open => <{open}Open>)
         | ((0, <{>bound}Offset>), <>, True is {>open}Open)
      =>
         Line.Is_Open := {>open}Open and {>bound}Offset > 0;
         Line.Is_Open := {!type-mismatch}Offset;
      when others =>
         Line.Start := (X => {>outer}Offset, Y => {!wrong-kind}Small);
   end case;
end Main;
