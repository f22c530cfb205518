"""GNATcheck's exemption pragmas and comments. A line that ends in `--!` has a finding that is not exempt."""

import pytest
from findings import assert_marked_findings
from lint_sources import Program, split_markers

SOURCES = {
    "pragma section": """
        pragma Annotate (GNATcheck, Exempt_On, "FORBIDDEN_Attributes", "a " & "reason");
        Count := Line'First;
        pragma GNAT_Annotate (gnatcheck, Exempt_Off, "forbidden_attributes");
        Count := Line'First; --!
    """,
    "pragma without an end": """
        Count := Line'First; --!
        pragma Annotate (gnatcheck, Exempt_On, "Forbidden_Attributes", "reason");
        Count := Line'First;
    """,
    "parameters": """
        pragma Annotate (gnatcheck, Exempt_On, "Forbidden_Attributes: First, Length", "reason");
        Count := Line'First + Line'Length;
        Count := Line'Last; --!
    """,
    "other rule, other tool and unmatched end": """
        pragma Annotate (gnatcheck, Exempt_Off, "Forbidden_Attributes");
        pragma Annotate (gnatcheck, Exempt_On, "Blocks", "reason");
        pragma Annotate (gnatprove, Exempt_On, "Forbidden_Attributes", "reason");
        Count := Line'First; --!
    """,
    "comments": """
        --## rule off forbidden_attributes ## reason
        Count := Line'First;
        --## rule on Forbidden_Attributes
        Count := Line'First; --## rule line off Forbidden_Attributes
        Count := Line'First; --!
    """,
    "text that is not an exemption": """
        Log ("--## rule off Forbidden_Attributes");
        --  Use --## rule off Forbidden_Attributes
        Count := Line'First; --!
    """,
}


@pytest.mark.parametrize("name", SOURCES)
def test_exemption_removes_only_its_findings(name):
    fragment, expected_lines = split_markers(SOURCES[name], "--!")
    program = Program("statements", fragment)
    errors, findings = program.check("forbidden-attributes", {"all": True})
    assert errors == []
    assert program.get_fragment_lines(findings) == expected_lines


def test_unused_and_misspelt_exemptions_are_reported():
    source = """
        procedure Main is
        begin
           pragma Annotate (GNATcheck, Exempt_On, "Blocks", "used");
           begin null; end;
           pragma Annotate (GNATcheck, Exempt_Off, "Blocks");
           pragma Annotate (GNATcheck, Exempt_On, "Blocks", "unused");  --! unused-suppression
           pragma Annotate (GNATcheck, Exempt_Off, "Blocks");
           pragma Annotate (GNATcheck, Exempt_On, "Goto_Statments", "misspelt");  --! unused-suppression
           pragma Annotate (GNATcheck, Exempt_On, "Slices", "not enabled");
           pragma Annotate (GNATcheck, Exempt_On, "Style_Checks:M", "a rule of the compiler");
           pragma Annotate (GNATcheck, Exempt_On, "House_Rule_7", "an instance of another rules file");
           begin null; end;  --## rule line off Blocks
           null;  --## rule line off Blocks  --! unused-suppression
        end Main;
    """
    assert assert_marked_findings(source, enable=["blocks", "unused-suppression"])
