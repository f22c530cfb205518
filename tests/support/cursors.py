"""Test sources in which `^` marks the cursor."""

from contexts import create_context, get_unit

SHAPES = """
    package Shapes is
       type Colour is (Red, Green, Blue);
       type Point is record
          X, Y : Integer := 0;
          Tint : Colour;
       end record;
       type Line (Width : Natural) is record
          From, To : Point;
       end record;
       type Shape is tagged private;
       type Shape_Access is access all Shape'Class;
       type Action is access procedure (Amount : Integer);

       function Area (S : Shape) return Float;
       --  The surface, in `square` units.

       procedure Move (S : in out Shape; By : Point);
       procedure Move (S : in out Shape; Dx, Dy : Integer := 1);
       procedure Draw (Any : Shape'Class);
       Origin : constant Point := (0, 0, Red);
       Bad_Shape : exception;

       generic
          type Element is private;
          Capacity : Positive := 10;
       package Stacks is
          procedure Push (Item : Element);
       end Stacks;
    private
       type Shape is tagged record
          Secret : Integer;
       end record;
       Hidden : Integer;
    end Shapes;
"""


def parse_with_cursor(text, name="main.adb", **other_specs):
    """Return the unit for `text` and the offset of its `^`. The context also contains package Shapes."""
    files = {"shapes.ads": SHAPES, **{key.replace("_", "-") + ".ads": value for key, value in other_specs.items()}}
    context = create_context({**files, name: text})
    unit = get_unit(context, name)
    offset = unit.text.index("^")
    unit.reparse(unit.text.replace("^", "", 1))
    return unit, offset


def parse_in_main(statement="null;", declaration="", clause=""):
    return parse_with_cursor(
        f"""
        with Shapes; use Shapes;
        {clause}
        procedure Main (Count : Integer) is
           type Square is new Shape with record
              Side : Float;
           end record;
           Box : Square;
           Ref : Shape_Access;
           Spot : Point;
           Act : Action;
           Title : String (1 .. 3);
           {declaration}
           Later : Integer;
        begin
           {statement}
           Later := 1;
        end Main;
        """
    )
