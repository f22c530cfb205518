"""The queries that flow analysis shares with other clients: accesses of objects and targets of jumps."""

import pytest
from contexts import create_context, get_node_at, get_unit

import adalyze
from adalyze.analysis.queries.accesses import classify_access, find_root_object
from adalyze.analysis.queries.entry import get_tree_tables
from adalyze.analysis.queries.jumps import find_jump_target
from adalyze.syntax.wrapping import unwrap, wrap_optional

DECLARATIONS = """procedure Main is
   package P is
      type Item (D : Boolean) is tagged record Value : Integer; Text : String (1 .. 2); end record;
      procedure Set (Self : in out Item) is null;
      procedure Keep (Self : access Item) is null;
   end P;
   procedure Get (Result : out Integer) is null;
   Whole : aliased P.Item (True);
   Pointer : access P.Item;
   Alias : String renames Whole.Text;
   N : Integer;
begin
"""


@pytest.mark.parametrize(
    ("statement", "expected_kind", "is_partial", "expected_root"),
    [
        ("^Whole.Text (N) := 'a';", "ASSIGN", True, "whole"),
        ("Whole.Text (^N) := 'a';", "READ", False, "n"),
        ("^Alias (1) := 'a';", "ASSIGN", True, "whole"),
        ("Get (Integer (Main.^N));", "OUT", False, "n"),
        ("^Whole.Set;", "IN_OUT", False, "whole"),
        ("^Whole.Keep;", "ALIAS", False, "whole"),
        ("^Pointer.Keep;", "READ", False, "pointer"),
        ("^Pointer.Set;", "DEREFERENCE", False, "pointer"),
        ("Pointer.^Value := 1;", "ASSIGN", False, None),
        ("N := ^Whole.Text'Length;", "INSPECT", True, "whole"),
        ("N := ^Alias'Length;", "SHAPE", False, "whole"),
        ("pragma Assert (^Whole.D);", "READ", True, "whole"),
        ("Pointer := ^Whole'Access;", "ACCESS", False, "whole"),
        ("Undeclared (^N);", "UNRESOLVED", False, "n"),
    ],
)
def test_access_kind_and_root_object(statement, expected_kind, is_partial, expected_root):
    context = create_context({"main.adb": f"{DECLARATIONS}{statement.replace('^', '')} end Main;"})
    node = unwrap(get_node_at(context, "main.adb", statement))
    access = classify_access(node, get_tree_tables(node))
    root = find_root_object(access.name, get_tree_tables(node))
    assert (access.kind.name, access.is_partial, root and root.symbol) == (expected_kind, is_partial, expected_root)


def test_selector_of_assigned_aggregate_is_a_write_reference():
    context = create_context({"main.adb": f"{DECLARATIONS}Whole := (True, Value => N, Text => Alias); end Main;"})
    assert get_node_at(context, "main.adb", "Value =>").p_is_write_reference()
    assert not get_node_at(context, "main.adb", "=> ^N").p_is_write_reference()


def test_jump_targets():
    source = """
        function Main return Integer is begin
           Outer : loop
              loop
                 exit; exit Outer; goto Done;
                 declare procedure Inner is begin exit; return; end; begin null; end;
              end loop;
           end loop Outer;
           <<Done>>
           return Result : Integer do
              return;
           end return;
        end Main;
    """
    root = get_unit(create_context({"main.adb": source}), "main.adb").root
    jumps = map(
        unwrap, root.findall((adalyze.ExitStmt, adalyze.GotoStmt, adalyze.ReturnStmt, adalyze.ExtendedReturnStmt))
    )
    targets = [wrap_optional(find_jump_target(jump, get_tree_tables(jump))) for jump in jumps]
    assert [None if target is None else target.sloc_range.start.line for target in targets] == [3, 2, 8, None, 5, 1, 9]
