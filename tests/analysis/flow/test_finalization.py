"""The queries on controlled types and on finalization."""

import pytest
from contexts import create_context, get_unit

import adalyze
from adalyze.analysis.properties.adapters import get_declared_type
from adalyze.analysis.queries.finalization import is_controlled, may_need_finalization

SOURCE = """with Ada.Calendar, Ada.Finalization, Ada.Strings.Unbounded;
package P is
   type Hidden is private;
   type Guard is new Ada.Finalization.Limited_Controlled with null record;
   type Child is new Guard with null record;
   type Guards is array (1 .. 2) of Child;
   type Owner (Is_Set : Boolean) is record
      case Is_Set is when True => Items : Guards; when False => null; end case;
   end record;
   type Pointer is access Guard;
   type Plain is tagged record Next : Pointer; Time : Ada.Calendar.Time; Name : String (1 .. 2); end record;
   subtype Any_Plain is Plain'Class;
   type Named is record Name : Ada.Strings.Unbounded.Unbounded_String; end record;
   task type Worker;
   type Broken is record Item : Missing; end record;
   generic
      type Item is private;
      type Index is (<>);
      type Flags is array (Index) of Boolean;
      type Extension is new Plain with private;
   package G is end G;
private
   type Hidden is new Ada.Finalization.Controlled with null record;
end P;
"""
CONTROLLED = {"Hidden", "Guard", "Child"}
FINALIZED = {*CONTROLLED, "Guards", "Owner", "Any_Plain", "Named", "Worker", "Broken", "Item", "Extension"}


@pytest.mark.parametrize(("query", "expected"), [(is_controlled, CONTROLLED), (may_need_finalization, FINALIZED)])
def test_query_selects_types(query, expected):
    decls = get_unit(create_context({"p.ads": SOURCE}), "p.ads").root.findall(adalyze.BaseTypeDecl)
    assert {decl.f_name.text for decl in decls if query(get_declared_type(decl))} == expected
