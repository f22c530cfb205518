import pytest
from typed_sources import TypedSource, get_decl_name, get_decl_names, get_param_actual_texts

import adalyze

TEXT = """
procedure Main is
   package P is
      type Hidden is private;
      type Face is limited interface;
      type Root (Size : Natural) is abstract tagged record
         Id : Integer;
      end record;
      type Child is new Root and Face with private;
      type Lock is limited private;
      type Unknown (<>) is private;
   private
      type Hidden is range 1 .. 10;
      type Child is new Root and Face with record
         Extra : Hidden;
      end record;
      type Lock is new Integer;
      type Unknown is null record;
      Inside : Hidden;
   end P;
   generic
      type Item is private;
      type Index is (<>);
   package G is
      type Table is array (Index, Boolean) of Item;
      type Link is access Table;
      type Copy is new Item;
      type Getter is access function return Item;
   end G;
   type Color is (Red, Green, Blue);
   subtype Warm is Color range Red .. Green;
   subtype Same is Warm;
   package I is new G (Float, Warm);
   type Letter is new Character;
   type Money is delta 0.01 digits 8;
   type Byte is mod 256;
   type Row is array (3 .. 7) of P.Lock;
   subtype Column is Integer range Row'Range;
   type Node (Kind : Color := Red; Deep : Boolean := False) is record
      Common : Integer;
      case Kind is
         when Red => null;
         when others =>
            Weight : Float;
            case Deep is
               when True => Depth : Natural;
               when False => null;
            end case;
      end case;
   end record;
   type Twig is new Node (Deep => True, Kind => Blue);
   type Leaf is new P.Child with null record;
   subtype Any_Root is P.Root'Class;
   type Ref (Element : access Money) is null record with Implicit_Dereference => Element;
   T : I.Table; L : I.Link; C : I.Copy; Get : I.Getter;
   N : Node; W : Twig; S : String (1 .. 3); Loose : String := "a"; B : Color'Base;
   subtype Varying is String (1 .. N.Common);
begin
   null;
end Main;
"""
TYPE_CLASS_PREDICATES = """
    p_is_scalar_type p_is_discrete_type p_is_int_type p_is_enum_type p_is_char_type p_is_real_type p_is_float_type
    p_is_fixed_point p_is_access_type p_is_array_type p_is_record_type p_is_tagged_type p_is_interface_type"""


@pytest.fixture(scope="module")
def source():
    return TypedSource(TEXT)


def get_type_classes(decl, origin=None):
    return {name.split("_")[2] for name in TYPE_CLASS_PREDICATES.split() if getattr(decl, name)(origin)}


def test_type_classes_of_derived_and_instantiated_types(source):
    assert get_type_classes(source.get_decl("Letter")) == {"scalar", "discrete", "enum", "char"}
    assert get_type_classes(source.get_decl("Money")) == {"scalar", "real", "fixed"}
    assert get_type_classes(source.get_type("I.Copy")) == {"scalar", "real", "float"}
    assert get_type_classes(source.get_decl("Copy")) == set()
    assert get_type_classes(source.get_type("I.Link")) == {"access"}
    assert get_type_classes(source.get_type("I.Table")) == {"array"}
    assert get_type_classes(source.get_decl("Leaf")) == {"record", "tagged"}
    assert get_type_classes(source.get_decl("Face")) == {"tagged", "interface"}


def test_private_type_class_depends_on_full_view_visibility(source):
    partial, full = source.get_decl("Hidden"), source.get_decl("Hidden", 1)
    assert get_type_classes(partial) == get_type_classes(partial, source.get_decl("T")) == set()
    assert (
        get_type_classes(full) == get_type_classes(partial, source.get_decl("Inside")) == {"scalar", "discrete", "int"}
    )
    assert (partial.p_is_private, full.p_is_private, source.get_decl("Child").p_is_private) == (True, False, True)
    assert full.p_canonical_type() == partial


def test_limited_abstract_and_definite_predicates(source):
    limited = [name for name in ("Lock", "Row", "Face", "Child", "Node") if source.get_decl(name).p_is_limited_type]
    assert limited == ["Lock", "Row", "Face"]
    assert not source.get_decl("Lock", 1).p_is_limited_type
    assert [source.get_decl(name).p_is_abstract_type for name in ("Root", "Face", "Leaf")] == [True, True, False]
    types = ("Node", "Twig", "Leaf", "Unknown", "Any_Root", "Varying")
    assert [name for name in types if source.get_decl(name).p_is_definite_subtype()] == ["Node", "Twig", "Varying"]
    assert source.get_decl("Unknown", 1).p_is_definite_subtype()
    assert source.get_decl("S").f_type_expr.p_is_definite_subtype
    assert not source.get_decl("Loose").f_type_expr.p_is_definite_subtype


def test_base_root_and_derived_types(source):
    leaf, root = source.get_decl("Leaf"), source.get_decl("Root")
    assert leaf.p_base_type() == source.get_decl("Child")
    assert leaf.p_base_type(source.get_decl("Inside")) == source.get_decl("Child", 1)
    assert get_decl_names(source.get_decl("Child").p_base_types()) == ["Root", "Face"]
    assert leaf.p_root_type() == root and root.p_base_type() is None
    assert get_decl_name(source.get_type("I.Copy").p_base_type()) == "Float"
    assert leaf.p_is_derived_type(source.get_decl("Face")) and not root.p_is_derived_type(leaf)
    lock = source.get_decl("Lock")
    assert lock.p_is_derived_type(lock.p_int_type) and not lock.p_is_derived_type(lock.p_int_type, leaf)
    assert get_decl_names(root.p_find_all_derived_types([source.unit])) == ["Child", "Child", "Leaf"]
    assert get_decl_names(root.p_find_derived_types(source.get_decl("P"), None)) == ["Child", "Child"]


def test_subtypes_and_class_wide_types(source):
    same, root = source.get_decl("Same"), source.get_decl("Root")
    assert (get_decl_name(same.p_get_type()), get_decl_name(same.p_base_subtype())) == ("Warm", "Color")
    class_wide = source.get_decl("Any_Root").p_get_type()
    assert class_wide is root.p_classwide_type and class_wide.is_a(adalyze.ClasswideTypeDecl)
    assert source.get_decl("Any_Root").p_specific_type == root
    assert same.p_classwide_type is None
    assert source.get_decl("Leaf").p_matching_type(class_wide) and not source.get_decl("Leaf").p_matching_type(root)
    base = source.get_decl("B").f_type_expr.p_designated_type_decl
    assert base.is_a(adalyze.DiscreteBaseSubtypeDecl) and base.p_is_enum_type()


def test_components_indexes_and_designated_types_through_an_instance(source):
    link = source.get_type("I.Link")
    assert link.p_accessed_type() == source.get_type("I.Table") != source.get_decl("Table")
    assert link.p_comp_type() is None
    assert get_decl_name(link.p_comp_type(True)) == get_decl_name(source.get_type("I.Getter").p_comp_type()) == "Float"
    assert get_decl_names(link.p_index_type(dim) for dim in range(3)) == ["Warm", "Boolean", None]
    assert get_decl_name(source.get_decl("Ref").p_accessed_type()) == "Money"


@pytest.mark.parametrize(
    ("name", "bounds"),
    [("Same", (0, 1)), ("Color", (0, 2)), ("Column", (3, 7)), ("Letter", (0, 255)), ("Byte", (256,))],
)
def test_discrete_ranges(source, name, bounds):
    discrete_range = source.get_decl(name).p_discrete_range
    assert (
        tuple(bound.p_eval_as_int for bound in (discrete_range.low_bound, discrete_range.high_bound) if bound) == bounds
    )


def test_variant_record_shapes(source):
    shapes = source.get_decl("Twig").p_shapes(False)
    assert [get_decl_names(shape.components) for shape in shapes] == [
        ["Common"],
        ["Common", "Weight", "Depth"],
        ["Common", "Weight"],
    ]
    assert [(selection.discriminant.text, selection.values.text) for selection in shapes[1].discriminants_values] == [
        ("Kind", "others"),
        ("Deep", "True"),
    ]
    leaf = source.get_decl("Leaf")
    assert get_decl_names(leaf.p_shapes()[0].components) == ["Size", "Id"]
    assert get_decl_names(leaf.p_shapes(True, source.get_decl("Inside"))[0].components)[:2] == ["Size", "Id"]
    with pytest.raises(adalyze.PropertyError, match="not a record"):
        source.get_decl("Byte").p_shapes()


def test_discriminants_and_constraints(source):
    assert get_decl_names(source.get_decl("Leaf").p_discriminants_list()) == ["Size"]
    assert source.get_decl("Leaf").p_discriminants_list(source.get_decl("Root")) == []
    twig = source.get_decl("W").f_type_expr
    constraint = twig.p_subtype_constraint()
    assert constraint.p_is_discriminant_constraint and not constraint.p_is_index_constraint
    assert get_param_actual_texts(constraint.p_discriminant_params) == [("Kind", "Blue"), ("Deep", "True")]
    assert twig.p_discriminant_constraints == constraint.p_discriminant_params
    assert get_param_actual_texts(source.get_decl("N").f_type_expr.p_discriminant_constraints) == [
        ("Kind", "Red"),
        ("Deep", "False"),
    ]
    assert source.get_decl("S").f_type_expr.p_subtype_constraint().p_is_index_constraint
    assert twig.p_type_name.text == "Twig"


def test_statically_constrained(source):
    names = ("Twig", "Row", "Node", "Varying", "W", "S", "Loose", "Warm")
    assert [name for name in names if source.get_decl(name).p_is_statically_constrained] == [
        "Twig",
        "Row",
        "W",
        "S",
        "Warm",
    ]
    assert source.get_decl("T").f_type_expr.p_is_statically_constrained


def test_formals_of_records_and_generics(source):
    extension = source.get_decl("Child", 1).find(adalyze.ComponentList)
    assert get_decl_names(extension.p_abstract_formal_params) == ["Size", "Id", "Extra"]
    assert get_decl_names(extension.p_param_types()) == ["Natural", "Integer", "Hidden"]
    assert [name.text for name in source.get_decl("G").f_formal_part.p_formal_params] == ["Item", "Index"]
    discriminants = source.get_decl("Node").f_discriminants
    assert (discriminants.p_nb_min_params, discriminants.p_nb_max_params) == (0, 2)
    extra = source.get_decl("Extra")
    assert extra.p_formal_type() == source.get_decl("Hidden", 1)
    assert extra.p_type_expression.p_designated_type_decl_from(source.get_decl("T")) == source.get_decl("Hidden")


def test_synthetic_type_stays_valid_after_dependency_reparse():
    source = TypedSource(
        "with Q; package R is type T is new Q.T with null record; X : access T'Class; end R;",
        "r.ads",
        q="package Q is type T is tagged null record; end Q;",
    )
    class_wide = source.get_type("T'Class")
    assert get_decl_names(class_wide.p_discriminants_list()) == []
    class_wide.p_base_type().unit.reparse("package Q is type T (D : Boolean) is tagged null record; end Q;")
    assert get_decl_names(class_wide.p_discriminants_list()) == ["D"]
    assert source.get_type("T'Class") is class_wide
