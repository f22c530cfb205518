from fractions import Fraction

import pytest
from contexts import ROOT, parse_source
from hypothesis import given, settings, strategies as st
from typed_sources import TypedSource

import adalyze

DECLARATIONS = """
   type Color is (Red, Green, Blue, Ultraviolet);
   for Color use (Red => 1, Green => 4, Blue => 16, Ultraviolet => 300);
   subtype Cold is Color with Static_Predicate => Cold in Green .. Blue;
   type Byte is mod 256;
   type Small is range -5 .. 200;
   type Wide is range 0 .. 7 with Size => 16;
   subtype Narrow is Wide range 0 .. 3;
   type Pair is record A, B : Byte; end record;
   for Pair'Size use 24;
   type Volt is delta 0.1 range -1.0 .. 1.0;
   type Unit is delta 2.0 ** (-7) range -1.0 .. 1.0;
   type Money is delta 0.01 digits 6;
   type Rough is digits 7;
   type Grid is array (Color range Green .. Blue, 3 .. 9) of Byte;
   subtype Shifted is String (5 .. 7);
   Word : constant Shifted := "abc";
   Longer : constant String := Word & "de";
   Tenth : constant Float := 0.1;
   Variable : Integer := 3;
   subtype Varying is Integer range 1 .. Variable;
   Hidden_Five : constant Varying := 1;
   function Twice (X : Integer) return Integer is (2 * X) with Static;
   function Plus (Left, Right : Integer) return Integer renames "+";
   generic
      Count : Positive;
      type Index is (<>);
   package G is
      Total : constant Integer := Count * 2;
      subtype Base is Index'Base;
   end G;
   package I is new G (21, Small);
"""


def parse_initializer(text, subtype=""):
    source = TypedSource(
        f"with Interfaces; package R is {DECLARATIONS} Result : constant {subtype} := {text}; end R;", "r.ads"
    )
    return source.get_decl("Result").f_default_expr if subtype else source.get_decl("Result").f_expr


INTEGER_VALUES = {
    "2 ** 100 / 2 ** 98 - (-7) / 2": 7,
    "(-7) mod 3 + (-7) rem 3": 1,
    "Byte'(200) + 100": 44,
    "not Byte'(1)": 254,
    "Color'Pos (Cold'Last_Valid) * 10 + Color'Pos (Cold'First_Valid)": 21,
    "Boolean'Pos (Red in Cold)": 0,
    "Color'Enum_Rep (Blue)": 16,
    "Color'Pos (Color'Enum_Val (4))": 1,
    "Color'Size": 9,
    "Color'Width": 11,
    "Small'Size": 9,
    "Small'Base'Last": 32767,
    "Small'Object_Size": 16,
    "Natural'Size": 31,
    "Wide'Size * 100 + Narrow'Size": 1602,
    "Grid'Length (2)": 7,
    "Longer'Last": 9,
    "Integer (2.5) + Integer (-0.5)": 2,
    "Twice (Plus (1, 2))": 6,
    '(if Word = "abc" then 1 else 1 / 0)': 1,
    "(case Green is when Red => 1, when Cold => 2, when others => 3)": 2,
    "Interfaces.Shift_Left (Interfaces.Unsigned_8'(129), 1)": 2,
    "Volt'Size": 6,
    "Volt'Width": 4,
    "Small'Alignment": 2,
    "Wide'Object_Size": 16,
    "Character'Width": 12,
    "Unit'Size": 8,
    "Money'Scale * 10 + Money'Fore": 25,
    "Rough'Machine_Mantissa": 53,
    "Rough'Base'Digits": 15,
    "Rough'Size": 64,
    "Float'Exponent (8.0)": 4,
}
REAL_VALUES = {
    "1.0 / 3": Fraction(1, 3),
    "Tenth": Fraction(13421773, 2**27),
    "Volt'Small": Fraction(1, 16),
    "Unit'Last": Fraction(127, 128),
    "Unit'First": -1,
    "Volt'(0.33) * 3": Fraction(15, 16),
    "Float'Succ (0.1)": Fraction(13421773, 2**27),
    "Money'Last": Fraction(999999, 100),
    "Money'Round (1.005)": Fraction(101, 100),
    "Float'Pred (1.0)": 1 - Fraction(1, 2**24),
    "Float'Succ (1.0)": 1 + Fraction(1, 2**23),
    "Float'Succ (0.0)": Fraction(1, 2**149),
    "Float'Last": 2**128 - 2**104,
    "Float'Remainder (7.0, 2.0)": -1,
    "Float'Leading_Part (7.0, 2)": 6,
    "Float'Unbiased_Rounding (2.5)": 2,
}


@pytest.mark.parametrize("text", INTEGER_VALUES)
def test_integer_values(text):
    expression = parse_initializer(text)
    assert expression.p_eval_as_int == INTEGER_VALUES[text] and expression.p_is_static_expr()


@pytest.mark.parametrize("text", REAL_VALUES)
def test_real_values(text):
    expression = parse_initializer(text)
    assert expression.p_eval_as_real == REAL_VALUES[text] and expression.p_is_static_expr()


def test_evaluation_in_generic_instance():
    assert parse_initializer("I.Total", "Integer").p_eval_as_int == 42
    assert parse_initializer("I.Base'Last", "Small'Base").p_eval_as_int == 32767


@pytest.mark.parametrize(("text", "value"), [("Pair'Size", 24), ("Hidden_Five", 1)])
def test_evaluable_expression_can_be_non_static(text, value):
    expression = parse_initializer(text, "Integer")
    assert expression.p_eval_as_int == value and not expression.p_is_static_expr()


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Variable + 1", '"Variable" is not a constant'),
        ("1 / 0", "division by zero"),
        ("2 ** (2 ** 30)", "at most"),
        ("String'Size", "is not static"),
        ("Color'Pos (Color'Succ (Ultraviolet))", "Succ"),
        ("Missing", "does not resolve"),
    ],
)
def test_evaluation_errors_state_reason(text, reason):
    with pytest.raises(adalyze.PropertyError, match=reason):
        parse_initializer(text, "Integer").p_eval_as_int  # noqa: B018


def test_strings_substitutions_and_choices():
    assert parse_initializer("Longer & '!'", "String").p_eval_as_string == "abcde!"
    text = parse_initializer('(if Variable > 4 then "big" else "small")', "String")
    variable = text.unit.root.find(lambda node: node.text == "Variable" and node.is_a(adalyze.DefiningName))
    env = [adalyze.Substitution(variable.p_basic_decl, 5, None)]
    assert text.p_eval_as_string_in_env(env) == "big"
    assert text.find(adalyze.RelationOp).f_left.p_eval_as_int_in_env(env) == 5
    choices = parse_initializer("Red in Cold | Ultraviolet", "Boolean").f_membership_exprs
    assert [[position for position in range(4) if choice.p_choice_match(position)] for choice in choices] == [
        [1, 2],
        [3],
    ]


def test_strings_of_user_defined_character_type():
    source = TypedSource("""
        procedure Main is
           type Roman is ('I', 'V', Bar);
           type Numeral is array (Positive range <>) of Roman;
           Six : constant Numeral := 'V' & "I";
           Odd : constant Numeral := Six & Bar;
        begin null; end Main;
        """)
    assert source.get_decl("Six").f_default_expr.p_eval_as_string == "VI"
    with pytest.raises(adalyze.PropertyError, match="not a character"):
        source.get_decl("Odd").f_default_expr.p_eval_as_string  # noqa: B018


def test_static_declarations_and_subtypes():
    source = TypedSource(f"package R is {DECLARATIONS} Part : Small range 1 .. Small (Variable); end R;", "r.ads")
    names = ("Word", "Variable", "Hidden_Five", "Total", "Narrow", "Varying", "Base", "Red", "Twice", "Pair")
    assert [name for name in names if source.get_decl(name).p_is_static_decl()] == ["Word", "Narrow", "Red", "Twice"]
    indication = source.get_decl("Part").f_type_expr
    assert indication.f_name.p_is_static_subtype() and not indication.p_is_static_subtype()


def test_constant_chain_evaluation_is_memoized():
    chain = "".join(f"C{index + 1} : constant Integer := C{index} + C{index} - C{index} + 1;\n" for index in range(400))
    last = (
        TypedSource(f"package R is C0 : constant Integer := 0; {chain} end R;", "r.ads").get_decl("C400").f_default_expr
    )
    assert last.p_eval_as_int == 400 and last.p_is_static_expr()


def test_value_updates_after_dependency_reparse():
    source = TypedSource(
        "with Q; package R is B : constant := Q.A + 1; C : constant := B; end R;",
        "r.ads",
        q="package Q is A : constant := 1; end Q;",
    )
    assert source.get_node("B").p_eval_as_int == 2
    source.get_node("Q.A").p_referenced_decl().unit.reparse("package Q is A : constant := 5; end Q;")
    assert source.get_node("B").p_eval_as_int == 6


@pytest.mark.parametrize(("text", "value"), [("16#F_F#E1", 4080), ("'''", "'"), ('"a""b["03C0"]"', 'a"bπ')])
def test_denoted_values(text, value):
    assert parse_source(text, "expr").p_denoted_value == value


@settings(max_examples=30, derandomize=True, deadline=None)
@given(st.fractions(Fraction(-(10**9)), Fraction(10**9), max_denominator=10**12))
def test_long_float_machine_matches_ieee_double(value):
    text = f"Long_Float'Machine (({value.numerator}.0) / {value.denominator}.0)"
    assert parse_source(text, "expr").p_eval_as_real == Fraction(float(value))


@pytest.mark.parametrize("bits", [32, 64])
def test_size_differs_between_the_projects_of_an_aggregate(bits):
    provider = adalyze.ProjectFileProvider(ROOT / "projects/architectures/architectures.gpr", project=f"main{bits}")
    unit = adalyze.AnalysisContext(unit_provider=provider).get_from_buffer(
        "probe.ads", "with Arch; package Probe is Bits : constant := Arch.Target_Address'Size; end Probe;"
    )
    assert unit.root.find(adalyze.AttributeRef).p_eval_as_int == bits


def test_pragmas_affect_evaluation_like_aspects():
    root = parse_source("""
        package P is
           subtype Odd is Integer range 0 .. 9;
           pragma Predicate (Odd, Odd in 3 | 5);
           type Mode is (Off, On);
           pragma Convention (C, Mode);
           First : constant := Odd'First_Valid;
           Member : constant := Boolean'Pos (4 in Odd);
           Bits : constant := Mode'Object_Size;
        end P;
        """)
    first, member, bits = (number.f_expr for number in root.findall(adalyze.NumberDecl))
    assert (first.p_eval_as_int, member.p_eval_as_int) == (3, 0)
    assert bits.p_eval_as_int == 32
