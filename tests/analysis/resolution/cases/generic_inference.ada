--- main.adb
procedure Main is
   generic
      type Element is private;
      type Index is (<>);
      type Table is array (Index range <>) of Element;
      type Target is private;
      type Pointer is access Target;
   package Tables is
      function Get (Items : Table; Position : Index) return Element;
      function Read (Item : Pointer) return Target;
   end Tables;
   type Cell is record {value}Value : Integer; end record;
   type Color is ({red}Red, Green);
   type Cells is array (Color range <>) of Cell;
   type Cell_Access is access Cell;
   package Cell_Tables is new Tables (Table => Cells, Pointer => Cell_Access);
   Items : Cells (Color);
   Total : Integer := Cell_Tables.Get (Items, {>red}Red).{>value}Value + Cell_Tables.Read (null).{>value}Value;
begin
   null;
end Main;
