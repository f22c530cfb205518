"""Documentation comments: Libadalang's `p_doc`, and `p_documentation`."""

import pytest
from contexts import parse_source

import adalyze as lal


def parse_documented_procedure(*comment_lines):
    comments = "".join(f"--{line}\n" for line in comment_lines)
    return parse_source(f"package P is\nprocedure Q;\n{comments}end P;").find(lal.SubpDecl)


def test_annotations_are_removed_from_the_text_and_ordered():
    decl = parse_documented_procedure(
        " @exclude-value", "  @belongs-to S", "  Text", "  @belongs-to T", "  @exclude", "% a: b"
    )
    assert decl.p_doc == "Text"
    assert [tuple(annotation) for annotation in decl.p_doc_annotations] == [
        ("exclude", "True"),
        ("belongs-to", "T"),
        ("exclude-value", "True"),
        ("a", "b"),
    ]


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (["  @since 2"], "unknown documentation annotation"),
        (["  @belongs-to"], "annotation 'belongs-to' requires a value"),
        (["  @exclude True"], "valueless annotation given a value"),
        (["  Text", "\t", "  More"], "Incorrectly formatted docstring"),
    ],
)
def test_malformed_comment_raises_only_in_p_doc(lines, message):
    decl = parse_documented_procedure(*lines)
    with pytest.raises(lal.PropertyError) as raised:
        decl.p_doc  # noqa: B018
    assert raised.value.args == (message,) and "test.adb:2:1" in raised.value.__notes__[0]
    assert decl.p_documentation().splitlines()[0] == lines[0].strip()


SOURCE = """
    --  Valves.
    package P is
       --  Opens.
       procedure Open;
       --  Closes.
       procedure Close;

       procedure Start;
       --  Starts.
       procedure Stop
         (Soft : Boolean;   --  Gradually.
          Time : Natural);  --  Seconds.
       --  Stops.
    end P;
"""


@pytest.mark.parametrize(
    ("style", "expected"),
    [
        ("automatic", ["Valves.", "Opens.", "Closes.", "Starts.", "Stops.", "Gradually.", "Seconds."]),
        ("before", ["Valves.", "Opens.", "Closes.", "", "Starts.", "", ""]),
        ("after", ["Opens.", "Closes.", "", "Starts.", "Stops.", "Gradually.", "Seconds."]),
    ],
)
def test_comment_style(style, expected):
    assert [decl.p_documentation(style) for decl in parse_source(SOURCE).findall(lal.BasicDecl)] == expected


def test_unknown_comment_style_is_rejected():
    with pytest.raises(ValueError, match="automatic, before, after, not 'below'"):
        parse_documented_procedure().p_documentation("below")
