--- helpers.ads
package {helpers}Helpers is
end Helpers;
--- numbers.ads
private with Helpers;
pragma Unreferenced ({>helpers}Helpers);
package Numbers is
   type Number is record Value : Integer; end record with Integer_Literal => {>parse}Convert;
   function Convert (Flag : Boolean) return Number;
   function {parse}Convert (Image : String) return Number;
   function Convert (Count : Integer) return Number;
   {bits}Bits : constant := 64;
   type Callback is access procedure ({parameter}Bits : Integer)
     with Size => {>bits}Bits, Pre => {>parameter}Bits > 0;
   type Shape is interface;
   function {area}Area (Item : Shape) return Natural is abstract;
   function {copy}Copy (Item : Shape) return Shape is abstract
     with Post'Class => {>copy}Copy'Result.{>area}Area = 1;
   type Square is abstract new Shape with null record;
end Numbers;
