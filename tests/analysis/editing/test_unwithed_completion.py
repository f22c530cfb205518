import pytest
from contexts import create_context, get_unit

from adalyze.analysis.editing.completion import complete_unwithed

UNITS = {
    "logs.ads": "package Logs is procedure Flush; private Flushed : Boolean; end Logs;",
    "logs-files.ads": "package Logs.Files is procedure FLUSH_All; end Logs.Files;",
    "logs-hidden.ads": "private package Logs.Hidden is procedure Flush_Now; end Logs.Hidden;",
    "lists.ads": "generic package Lists is procedure Flush; end Lists;",
}


@pytest.mark.parametrize(
    ("clause", "declaration", "statement", "expected"),
    [
        ("", "", "flu", [("Logs.Files.FLUSH_All", "Logs.Files"), ("Logs.Flush", "Logs")]),
        ("with Logs;", "", "Flu", [("Logs.Files.FLUSH_All", "Logs.Files")]),
        ("with Logs.Files;", "", "Flu", []),
        ("", "", "Fl", []),
        ("", "", "Log", [("Logs", "Logs")]),
        ("", "", "Logs.", [("Flush", "Logs"), ("Files", "Logs.Files")]),
        ("", "", "Ada.Text_IO.Put_L", [("Put_Line", "Ada.Text_IO")]),
        ("", "", "Ada.Command_L", [("Command_Line", "Ada.Command_Line")]),
        ("", "Logs : Integer;", "Flu", []),
        ("", "Logs : Integer;", "Logs.", []),
        ("", "", "null; --  Flu", []),
    ],
)
def test_proposals_name_the_required_unit(tmp_path, clause, declaration, statement, expected):
    before = f"{clause} procedure Main is {declaration} begin {statement}"
    context = create_context(UNITS | {"main.adb": f"{before}\nend Main;"}, tmp_path)
    proposals, _ = complete_unwithed(get_unit(context, "main.adb"), len(before))
    assert [(qualifier + proposal.label, unit_name) for proposal, unit_name, qualifier in proposals] == expected
