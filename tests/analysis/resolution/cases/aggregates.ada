--- main.adb
with Ada.Containers.Vectors;
with Ada.Containers.Ordered_Maps;
procedure Main is
   type Kind is ({dot}Dot, {line}Line, Box);
   type Light is ({off}Off, {light_dot}Dot);
   subtype Long is Kind range Line .. Box;
   function {zero_float}Zero return Float is (0.0);
   function {zero_integer}Zero return Integer is (0);
   type Figure ({form}Form : Kind) is record
      {glow}Glow : Light;
      case {>form}Form is
         when {>dot}Dot => {radius}Radius : Float;
         when Long => {length}Length : Integer;
      end case;
   end record;
   type Stroke (Style : Long) is new Figure (Form => Style);
   type Base is tagged record {id}Id : Integer; end record;
   type Extended is new Base with record {weight}Weight : Float; end record;
   type Grid is array (Kind, Light) of Float;
   type Row is array (Kind) of Integer;
   {variable}Radius : Float := 1.0;
   A : Figure := ({>dot}Dot, {>light_dot}Dot, {>zero_float}Zero);
   B : Figure := (Line, Off, {>zero_integer}Zero);
   C : Figure := ({>form}Form => Dot, {>glow}Glow => Off, {>radius}Radius => {>variable}Radius);
   D : Figure := (Form => Kind'Succ (Dot), Glow => Off, others => {>zero_integer}Zero);
   S : Stroke := (Box, Off, {>zero_integer}Zero);
   E : Extended := (Base'({>id}Id => 1) with {>zero_float}Zero);
   F : Extended := ({>zero_integer}Zero, {>zero_float}Zero);
   G : Grid := ({>dot}Dot => ({>light_dot}Dot => {>zero_float}Zero, Off => 1.0), others => (others => 0.0));
   R : Row := [for {k}K in {>dot}Dot .. Box => Kind'Pos ({>k}K)];
   H : Extended := (E with delta {>weight}Weight => {>zero_float}Zero);
   T : Row := (R with delta {>line}Line => {>zero_integer}Zero);
   package Lists is new Ada.Containers.Vectors (Positive, Float);
   package Maps is new Ada.Containers.Ordered_Maps (Light, Integer);
   V : Lists.Vector := [{>zero_float}Zero, 2.0];
   W : Lists.Vector := [for {x}X of V when {>x}X > 0.0 => X * {>zero_float}Zero];
   M : Maps.Map := [{>off}Off => {>zero_integer}Zero, {>light_dot}Dot => 1];
   U : Maps.Map := [for {n}N in 0 .. 1 use Light'Val ({>n}N) => N];
   Bad : Base := ({!no-component}Weight => 1.0);
begin
   null;
end Main;
