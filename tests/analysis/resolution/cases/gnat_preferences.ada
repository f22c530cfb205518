--- roots.ads
package Roots is
   type Root is tagged record Id : Integer; end record;
   type Pointer is access all Root;
   type Text is access constant String;
   type Printable is interface;
   function {string_name}Name (Item : Root) return String;
   function {text_name}Name (Item : Root) return Text;
   function {get_id}Get_Key (Item : Root) return Integer;
   function Get (Index : Integer) return Pointer;
   function {get_object}Get (Index : Integer) return Root;
   function Title return String;
   function Title return Text;
   function {class_equal}"=" (Left, Right : Root'Class) return Boolean;
   function "&" (Left, Right : String) return String;
   function {append}"&" (Left : String; Right : Integer) return String;
   function {any}Find return Root'Class;
   function Find return Integer;
end Roots;
--- children.ads
with Roots;
package Children is
   type Child is new Roots.Root with null record;
   function {own_size}Size (Item : Child) return Integer;
   function Size (Item : Roots.Root'Class) return Integer;
   function {foreign}Depth (Item : Roots.Root'Class) return Integer;
end Children;
--- main.adb
with Children;
with Roots; use Roots;
procedure Main (Item : Root; Any : Root'Class; Child : Children.Child; Word : String) is
   type Reader is access procedure (Value : Integer);
   type Updater is access procedure (Value : in out Integer);
   procedure {reads}Register (Callback : Reader) is null;
   procedure {updates}Register (Callback : Updater) is null;
   procedure Read (Value : in Integer) is null;
   procedure Update (Value : in out Integer) is null;

   Initial : Character := Item.{>string_name}Name (Item.{>text_name}Name.all'First);
   Unsure : Character := {!ambiguous}Title (1);
   Key : Integer := {>get_object}Get (1).{>get_id}Get_Key;
   Is_Same : Boolean := Any {>class_equal}= Any;
   Is_Unsure : Boolean := {!ambiguous}Item = Item;
   Twice : String := Word {>}& Word {>append}& 1;
   Is_Member : Boolean := {>any}Find in Printable'Class;
   Size : Integer := Child.{>own_size}Size + Child.{>foreign}Depth;
begin
   {>reads}Register (Read'Access);
   {>updates}Register (Callback => Update'Access);
end Main;
