"""The queries that the properties share with the checks and the refactorings."""

import pytest
from contexts import create_context, get_node_at, get_unit

import adalyze as lal
from adalyze.analysis.properties.adapters import find_entity, find_interpretation, get_node_tables
from adalyze.analysis.queries import aspects
from adalyze.analysis.queries.constant_views import ConstantReason, find_constant_reason

VIEWS = """
procedure Main (Input : Integer) is
   package P is
      type Reference (Target : access Integer) is null record with Implicit_Dereference => Target;
      type View (Target : access constant Integer) is null record with Implicit_Dereference => Target;
      type Vector is tagged null record with Constant_Indexing => Get, Variable_Indexing => Find;
      function Get (Self : Vector; Index : Integer) return View;
      function Find (Self : in out Vector; Index : Integer) return Reference;
   end P;
   type Table is array (1 .. 2) of Integer;
   Items : P.Vector;
   Fixed_Items : constant P.Vector := Items;
   Fixed_Table : constant Table := (1, 2);
   Alias : Integer renames Fixed_Table (1);
   Pointer : constant access Table := null;
   Reader : access constant Table;
   Handle : constant P.Reference := P.Find (Items, 1);
begin
   for Element of Fixed_Table loop
      %s := 1;
   end loop;
end Main;
"""


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("Items (1)", None),
        ("Fixed_Items (1)", ConstantReason.CONSTANT_INDEXING),
        ("Input", ConstantReason.IN_PARAMETER),
        ("Alias", ConstantReason.CONSTANT),
        ("Pointer (1)", None),
        ("Reader (1)", ConstantReason.ACCESS_TO_CONSTANT),
        ("Handle", None),
        ("P.Get (Items, 1)", ConstantReason.ACCESS_TO_CONSTANT),
        ("Element", ConstantReason.LOOP_PARAMETER_OVER_CONSTANT),
    ],
)
def test_constant_reason(name, reason):
    target = get_unit(create_context({"main.adb": VIEWS % name}), "main.adb").root.find(lal.AssignStmt).f_dest
    assert find_constant_reason(find_interpretation(target), get_node_tables(target)) == reason
    assert target.p_is_constant == (reason is not None)


@pytest.mark.parametrize(
    ("query", "declarations", "expected"),
    [
        (aspects.is_imported, "procedure X with Import;", True),
        (aspects.is_imported, "procedure X with Import => False;", False),
        (aspects.is_imported, "procedure X; pragma Interface (C, X);", True),
        (aspects.is_exported, "X : Integer; pragma Export (C, X);", True),
        (aspects.has_explicit_link_name, "X : Integer; pragma Export (C, X);", False),
        (aspects.has_explicit_link_name, 'X : Integer; pragma Export (C, X, "x");', True),
        (aspects.is_unreferenced, "X : Integer with Unreferenced => False;", False),
        (aspects.is_unreferenced, "X : Integer; pragma Warnings (Off, X);", True),
        (aspects.is_unreferenced, "type T is null record; pragma Unreferenced_Objects (T); X : T;", True),
    ],
)
def test_aspect_query(query, declarations, expected):
    context = create_context({"p.ads": f"package P is {declarations} end P;"})
    assert query(find_entity(get_node_at(context, "p.ads", "X").parent)) == expected
