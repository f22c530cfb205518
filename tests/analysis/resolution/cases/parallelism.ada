--- main.adb
procedure Main is
   {chunks}Chunk_Count : constant := 4;
   {sums}Sums : array (1 .. Chunk_Count) of Integer;
   {total}Total : Integer;
   package Maps is
      type Map is tagged null record;
      type Entry_Value is record {size}Size : Natural; end record;
      procedure {keys}Iterate (Self : Map; Process : access procedure (Key : String));
      procedure {pairs}Iterate (Self : Map; Process : access procedure (Key : String; Value : Entry_Value));
      procedure {walk}Walk ({process}Process : access procedure (Depth : Natural); Limit : Natural := 1);
   end Maps;
   Map : Maps.Map;
   procedure {parallel}Parallel (Count : Integer) is null;
begin
   --  RM 5.5(3.1): a chunk specification is an integer expression, or declares a chunk parameter.
   parallel ({>chunks}Chunk_Count) for {index}Index in Sums'Range loop
      Sums ({>index}Index) := 0;
   end loop;
   {fill}Fill : parallel ({chunk}Chunk in {>sums}Sums'Range) for Index in 1 .. 100 loop
      Sums ({>chunk}Chunk) := Index;
      exit {>fill}Fill;
   end loop {>fill}Fill;
   parallel ({>chunks}Chunk_Count) do
      {>total}Total := 1;
   and
      {>sums}Sums (1) := 2;
   end do;
   parallel ({!type-mismatch}1.5) for Index in Sums'Range loop null; end loop;
   {>parallel}Parallel (1);
   Total := [parallel ({>chunks}Chunk_Count) for {item}Item of Sums => {>item}Item]'Reduce ("+", 0);

   --  RM 5.5.3(9-12): the callee is the overload whose access parameter takes the loop parameters.
   for ({key}Key) of Map.{>keys}Iterate loop
      Total := {>key}Key'Length;
   end loop;
   for (Key, {value}Value) of Maps.{>pairs}Iterate (Map, <>) when Key /= "" loop
      Total := {>value}Value.{>size}Size;
   end loop;
   for ({level}Level : Natural) of Maps.{>walk}Walk (Limit => 2, {>process}Process => <>) loop
      Total := {>level}Level;
   end loop;
   for (First, Second) of {!no-match}Maps.Walk (<>) loop null; end loop;
end Main;
