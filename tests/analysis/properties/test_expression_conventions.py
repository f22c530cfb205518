"""Libadalang's conventions for the type, the expected type and the referenced declaration of an expression."""

import pytest
from contexts import create_context, get_node_at

import adalyze as lal

SOURCE = """
procedure Main is
   package P is
      type Level is range 1 .. 9;
      subtype Low is Level range 1 .. 3;
      type Sub_Level is new Level;
      type Root is tagged record Count : Low; end record;
      function "=" (Left, Right : Root) return Boolean is (True);
      procedure Run (Self : Root'Class) is null;
      type Child is new Root with record Flag : aliased Boolean; end record;
      type Child_Access is access all Child;
      type Reference (Target : access Integer) is null record with Implicit_Dereference => Target;
      type Grid is array (1 .. 2, 1 .. 2) of Integer;
      subtype Even is Integer with Dynamic_Predicate => Even mod 2 = 0;
   end P;
   use P;
   Small : Low := 1;
   Other : Sub_Level := 1;
   Item : Child;
   Pointer : Child_Access;
   Handle : Reference (null);
   Text : String (1 .. 5);
   Number : Integer := Handle;
   Cells : Grid := (others => (others => 0));
begin
   Small := Small + 2;
   Other := P."-" (Other, Other);
   Small := Pointer.Count;
   Pointer.all.Flag := 3 * 4 > 5;
   Item.Run;
   Text (1 .. 2) := "ab";
   Number := Integer'Value (Text);
   Small := (if Item /= Item then 1 else Small);
   case Number is when others => null; end case;
   for Index in Low loop Main.Number := 0; end loop;
end Main;
"""


@pytest.fixture(scope="module")
def get_expression():
    context = create_context({"main.adb": SOURCE})

    def get_expression(location, text):
        node = get_node_at(context, "main.adb", location)
        return next(parent for parent in node.parents() if parent.text == text and isinstance(parent, lal.Expr))

    return get_expression


def get_type_name(decl):
    return decl and decl.p_fully_qualified_name.rpartition(".")[2]


@pytest.mark.parametrize(
    ("location", "text", "actual_type", "expected_type"),
    [
        ("Small + 2", "Small + 2", "Level", "Low"),
        ("Small + 2", "Small", "Low", "Level"),
        ("+ 2", "+", None, None),
        ("3 * 4", "3 * 4", "root_integer", "root_integer"),
        ("3 * 4", "3", "universal_integer", "root_integer"),
        ("1 .. 9", "1 .. 9", "universal_integer", "universal_integer"),
        ("1 .. 3", "1 .. 3", "Level", "Level"),
        ("Text (^1 .. 2)", "1 .. 2", None, "Positive"),
        ("Pointer.Count", "Pointer", "Child_Access", "Root"),
        ("Pointer.all", "Pointer", "Child_Access", "Child_Access"),
        ("Item.Run", "Item", "Child", "Root'Class"),
        ("Handle;", "Handle", "Reference", "Integer"),
        ("(others => 0)", "(others => 0)", None, None),
        ("Integer'Value", "Integer'Value", None, None),
        ("Integer'Value", "Integer'Value (Text)", "Integer'Base", "Integer"),
        ("if Item", "if Item /= Item then 1 else Small", "Level", "Low"),
        ("then ^1", "1", "universal_integer", "Level"),
        ("case ^Number", "Number", "Integer", None),
        ("in ^Low", "Low", "Low", None),
    ],
)
def test_expression_type_and_expected_type(get_expression, location, text, actual_type, expected_type):
    expression = get_expression(location, text)
    assert get_type_name(expression.p_expression_type) == actual_type
    assert get_type_name(expression.p_expected_expression_type) == expected_type


def test_only_root_infix_operators_refer_to_a_declaration(get_expression):
    plus = get_expression("+ 2", "+")
    assert plus.p_referenced_decl() is None and plus.p_called_subp_spec.p_name.text == '"+"'
    assert get_expression("* 4", "*").p_referenced_decl().p_is_predefined_operator
    assert get_expression("'^Value", "Value").p_referenced_decl() is None


def test_predefined_operator_is_located_at_the_root_type_definition(get_expression):
    operator = get_expression('"-"', '"-"').p_referenced_decl()
    assert operator.sloc_range == get_expression("1 .. 9", "1 .. 9").parent.sloc_range
    assert [name.text for name in operator.f_spec.p_formal_params] == ["left", "right"]
    assert operator.p_fully_qualified_name == 'Main.P."-"'


def test_inequality_refers_to_the_declaration_that_equality_implies(get_expression):
    equality = get_expression('"="', '"="').p_enclosing_defining_name.p_basic_decl
    inequality = equality.p_corresponding_neq_subprogram
    assert isinstance(inequality, lal.SyntheticSubpDecl) and inequality.p_defining_name.text == '"/="'
    assert not inequality.p_is_predefined_operator
    assert get_expression("/= Item", "/=").p_referenced_decl().sloc_range == equality.sloc_range
    assert equality.f_subp_spec.p_primitive_subp_first_type().p_get_primitives() == [equality, inequality]
    with pytest.raises(lal.PreconditionFailure, match="user-defined"):
        equality.p_parent_basic_decl.p_corresponding_neq_subprogram  # noqa: B018


def test_current_instance_is_a_synthetic_object(get_expression):
    name = get_expression("Even mod", "Even")
    instance = name.p_referenced_decl()
    assert isinstance(instance, lal.SyntheticObjectDecl)
    assert instance.p_defining_name == name.p_referenced_defining_name()
    assert instance.p_type_expression.p_designated_type_decl == name.p_expression_type


def test_generic_name_in_an_instance_denotes_the_instance_or_its_body():
    source = """
        procedure Main is
           generic with procedure Act (A : Integer); package G is procedure Run; end G;
           package body G is procedure Run is begin Act (A => 1); end; end G;
           procedure Target (B : Integer) is null;
           package I is new G (Target);
        begin null; end Main;
    """
    instance = get_node_at(create_context({"main.adb": source}), "main.adb", "package I")
    generic = instance.p_designated_generic_decl
    assert generic.f_package_decl.f_end_name.p_referenced_decl() == instance
    assert generic.p_body_part.f_end_name.p_referenced_decl() == generic.p_body_part
    assert generic.p_body_part.find(lal.ParamAssoc).f_designator.p_referenced_defining_name().text == "B"
    assert instance.p_inst_params[0].param.p_unique_identifying_name == "main().i.act(standard.integer)"
