"""A chain for each recursive production of the grammar, as the text of a main program that uses the variable Count."""

from typing import NamedTuple

SPECIFICATION = """package Cells is
   type Cell is tagged record
      Next  : access Cell;
      Value : Integer;
   end record;
   function Get (Self : Cell) return Cell is (Self);
   type Numbers is array (Integer range <>) of Integer;
   type Table is array (1 .. 1) of access Table;
   function Twice (Item, Spare : Integer) return Integer is (2 * Item);
   Limit : constant Integer := 3;
end Cells;
"""
VARIABLES = """
   Count : aliased Integer := Twice (Limit, 0);
   Flag  : Boolean := False;
   Head  : Cell;
   Items : Numbers (1 .. 9);
   Rows  : Table;
   Text  : String := "text";
"""


class Chain(NamedTuple):
    """`template` has `{}` for `innermost` inside N times `opening` and `closing`, in which `#` is the level.

    A chain without `opening` is left-recursive.
    """

    template: str
    opening: str
    innermost: str
    closing: str
    is_legal: bool = True

    def format_source(self, length):
        levels = [str(level) for level in range(length)]
        text = "".join(self.opening.replace("#", level) for level in levels) + self.innermost
        text += "".join(self.closing.replace("#", level) for level in reversed(levels))
        declarations, _, statements = self.template.replace("{}", text).rpartition("@@")
        return (
            f"with Cells; use Cells;\nprocedure Main is{VARIABLES}   {declarations}\n"
            f"begin\n   {statements or 'null;'}\n   Count := Count + 1;\nend Main;\n"
        )


INTEGER, BOOLEAN, STATEMENT, DECLARATION = "Count := {};", "Flag := {};", "{}", "{} @@"
STATIC = "Size : constant := {}; @@"
ASSIGNMENT = "Count := 1;"

LEFT_RECURSIVE_CHAINS = {
    "addition": Chain(INTEGER, "", "Count", " + 1 - Count"),
    "multiplication": Chain(INTEGER, "", "Count", " * Limit"),
    "static_operators": Chain(STATIC, "", "1", " + Limit"),
    "concatenation": Chain("Text := {};", "", "Text", " & Text"),
    "logical": Chain(BOOLEAN, "", "Flag", " xor Flag"),
    "short_circuit": Chain("if {} then Count := 1; end if;", "", "Flag", " and then Flag"),
    "relation": Chain(BOOLEAN, "", "Flag", " = Flag", is_legal=False),
    "membership": Chain(BOOLEAN, "", "Flag", " in Boolean", is_legal=False),
    "selector": Chain("{}.Value := Count;", "", "Head", ".Next"),
    "dereference": Chain("Count := {}.Value;", "", "Head", ".Next.all"),
    "index": Chain("Rows := {}.all;", "", "Rows", " (1)"),
    "slice": Chain("Items := {};", "", "Items", " (1 .. 9)"),
    "prefixed_call": Chain("Head := {};", "", "Head", ".Get"),
    "renamed_selector": Chain("Alias : Integer renames {}.Value; @@Alias := 1;", "", "Head", ".Next"),
    "base": Chain("Item : {} := 1; @@", "", "Integer", "'Base"),
    "static_base": Chain("Size : constant := {}'Last; @@", "", "Integer", "'Base"),
    "class": Chain("Item : {} := Head; @@", "", "Cell", "'Class", is_legal=False),
    "attribute": Chain(INTEGER, "", "Count", "'Image'Length", is_legal=False),
    "access": Chain(INTEGER, "", "Count", "'Unrestricted_Access.all", is_legal=False),
    "update": Chain("Head := {};", "", "Head", "'Update (Value => 1)"),
    "reduce": Chain(INTEGER, "", "Items", """'Reduce ("+", 0)""", is_legal=False),
    "mixed_suffixes": Chain("Head := {};", "", "Head", ".Next.all'Update (Value => 1).Get"),
    "expanded_name": Chain("use {}; @@", "", "Cells", ".Cells", is_legal=False),
    "defining_name": Chain("package {} is end; @@", "", "Inner", ".Inner", is_legal=False),
    "subcomponent_choice": Chain("Head := (Head with delta {} => 1);", "", "(1)", " (1).Next", is_legal=False),
}

NESTED_CHAINS = {
    "parentheses": Chain(INTEGER, "(", "Count", ")"),
    "static_parentheses": Chain(STATIC, "-(1 + (", "Limit", "))"),
    # One level of this needs the most stack. Its second parenthesis halves the length to the documented limit.
    "precedence": Chain(BOOLEAN, "Flag or Count < 1 + 2 * 3 ** Boolean'Pos ((", "Flag", "))"),
    "negation": Chain(BOOLEAN, "not (", "Flag", ")"),
    "call": Chain(INTEGER, "Twice (", "Count", ", 1)"),
    "conversion": Chain(INTEGER, "Integer (", "Count", ")"),
    "qualification": Chain(INTEGER, "Integer'(", "Count", ")"),
    "concatenation_operand": Chain("Text := {};", "Text & (", "Text", ")"),
    "aggregate": Chain("Head := {};", "(Value => 1, Next => new Cell'", "(Head)", ")"),
    "bracket_aggregate": Chain("Items := {};", "[", "Count", "]", is_legal=False),
    "delta_aggregate": Chain("Head := {};", "(", "Head", " with delta Value => 1)"),
    "bracket_delta_aggregate": Chain("Items := {};", "[", "Items", " with delta 1 => 1]"),
    "extension_aggregate": Chain("Head := {};", "(", "Head", " with null record)", is_legal=False),
    "iterated_association": Chain(INTEGER, "[for I# in 1 .. 2 => ", "Count", """]'Reduce ("+", 0)"""),
    "if_expression": Chain(INTEGER, "(if Flag then ", "Count", " else 1)"),
    "case_expression": Chain(INTEGER, "(case Flag is when False => 1, when True => ", "Count", ")"),
    "quantified_expression": Chain(BOOLEAN, "(for all I# in 1 .. 2 => ", "Flag", ")"),
    "declare_expression": Chain(INTEGER, "(declare C# : constant Integer := ", "Count", "; begin C#)"),
    "raise_expression": Chain("Text := {};", "(raise Program_Error with ", "Text", ")"),
    "membership_choice": Chain(BOOLEAN, "Flag in Boolean range False .. (", "Flag", ")", is_legal=False),
    "pattern_binding": Chain("case Head is when {} => null; end case;", "(Next => ", "1", " is B#)", is_legal=False),
    "interpolation": Chain("Text := {};", 'f"{', "Count", '}"', is_legal=False),
    "if": Chain(STATEMENT, "if Flag then ", ASSIGNMENT, " end if;"),
    "else": Chain(STATEMENT, "if Flag then null; else ", ASSIGNMENT, " end if;"),
    "case": Chain(STATEMENT, "case Flag is when False => null; when True => ", ASSIGNMENT, " end case;"),
    "loop": Chain(STATEMENT, "L# : loop ", "exit L0 when Flag;", " end loop L#;"),
    "for_loop": Chain(STATEMENT, "for I# in 1 .. 2 loop ", ASSIGNMENT, " end loop;"),
    "while_loop": Chain(STATEMENT, "while Flag loop ", ASSIGNMENT, " end loop;"),
    "parallel_loop": Chain(STATEMENT, "parallel for I# in 1 .. 2 loop ", ASSIGNMENT, " end loop;"),
    "procedural_loop": Chain(STATEMENT, "for (I#) of Twice (<>) loop ", ASSIGNMENT, " end loop;", is_legal=False),
    "parallel_block": Chain(STATEMENT, "parallel do null; and ", ASSIGNMENT, " end do;"),
    "block": Chain(STATEMENT, "declare V# : Integer := Count; begin ", ASSIGNMENT, " end;"),
    "handler": Chain(STATEMENT, "begin Count := 2; exception when others => ", ASSIGNMENT, " end;"),
    "extended_return": Chain(STATEMENT, "return R# : Integer do ", ASSIGNMENT, " end return;", is_legal=False),
    "accept": Chain(STATEMENT, "accept Start do ", ASSIGNMENT, " end Start;", is_legal=False),
    "select": Chain(STATEMENT, "select delay 1.0; then abort ", ASSIGNMENT, " end select;"),
    "package": Chain(DECLARATION, "package P# is ", "Item : Integer := Count;", " end P#;"),
    "private_part": Chain(DECLARATION, "package P# is private ", "Item : Integer := Count;", " end P#;"),
    "generic_package": Chain(DECLARATION, "generic package G# is ", "Item : Integer := Count;", " end G#;"),
    "package_body": Chain(DECLARATION, "package P# is end P#; package body P# is ", "", " end P#;"),
    "subprogram": Chain(DECLARATION, "procedure S# is ", "", " begin Count := 1; end S#;"),
    "task_body": Chain(DECLARATION, "task T#; task body T# is ", "", " begin null; end T#;"),
    "entry_body": Chain(
        DECLARATION,
        "protected O# is entry E; end O#; protected body O# is entry E when Flag is ",
        "",
        " begin null; end E; end O#;",
    ),
    "access_parameter": Chain("Item : {}; @@", "access procedure (Item : ", "Integer", ")"),
    "access_result": Chain("Item : {}; @@", "access function return ", "Integer", ""),
    "variant": Chain(
        "type Variants (Kind : Boolean) is record {} end record; @@",
        "case Kind is when False => null; when True => ",
        "Item : Integer;",
        " end case;",
    ),
    "abstract_state": Chain("package States with Abstract_State => {} is end; @@", "(", "State", ")", is_legal=False),
}
