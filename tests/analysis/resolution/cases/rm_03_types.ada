--- types.ads
package Types is
   type {color}Color is ({red}Red, Green);
   function {mix}Mix ({left}Left, Right : Color) return Color;
   --  RM 3.4(17, 18): a derived type inherits with its own type in the profile, and only earlier primitives.
   type Shade is new Color;
   function Later (Item : Color) return Boolean;
   Dark : Shade := {>mix}Mix ({>left}Left => {>red}Red, Right => Green);
   Flag : Boolean := {!no-match}Later (Dark);
   --  RM 3.4(11): a new discriminant part replaces that of the parent.
   type Buffer (Size : Natural) is record {data}Data : String (1 .. Size); end record;
   type Line ({width}Width : Natural) is new Buffer ({>width}Width);
   Text : Line ({>width}Width => 2);
   Length : Natural := Text.{>data}Data'Length + Text.{!no-component}Size;
   --  RM 3.5.4(5), 3.5.7(5): the bounds of a numeric definition may have different types.
   {low}Low : constant Long_Integer := 1;
   {high}High : constant Short_Integer := 9;
   type Count is range {>low}Low .. {>high}High;
   {span}Span : constant Duration := 1.0;
   type Ratio is digits 6 range Float'(0.0) .. {>span}Span;
   --  RM 3.6(18): a range of universal bounds is of type Integer.
   type Table is array (1 .. 3) of Boolean;
   Flags : Table;
   Is_Set : Boolean := {!no-match}Flags (Count'(1));
   --  RM 3.8.1, 4.3.1(17): the discriminant selects the variant of a positional aggregate.
   function {get_color}Get return Color;
   function {get_count}Get return Count;
   subtype Large is Integer range 10 .. 19;
   type Choice (Kind : Integer) is record
      case Kind is
         when 1 .. 3 | 5 => Hue : Color;
         when Large => Flag : Boolean;
         when others => Amount : Count;
      end case;
   end record;
   First : Choice := (2, {>get_color}Get);
   Second : Choice := (4, {>get_count}Get);
   Third : Choice := (11, {!type-mismatch}Get);
   --  RM 3.10.1(3): the body can complete an incomplete type of the private part.
   type Handle is private;
private
   type {node}Node;
   type Handle is access Node;
end Types;
--- types.adb
package body Types is
   type {>node}Node is record {next}Next : Handle; end record;
   function Get_Next (Item : Handle) return Handle is (Item.{>next}Next);
   --  RM 3.2.3(7): outside a package specification, only an overriding subprogram is primitive.
   type Tint is new Color;
   function {override}Mix (Left, Right : Tint) return Tint is (Left);
   function Is_Pale (Item : Tint) return Boolean is (True);
   type Hint is new Tint;
   Pale : Hint := {>override}Mix (Red, Red);
   Is_Hint : Boolean := {!no-match}Is_Pale (Pale);
end Types;
