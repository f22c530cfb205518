"""Type layouts. The expected values are those of `gcc -gnatR3` for x86-64."""

import doctest
import json
import re
from pathlib import Path

import pytest
from commands import run_adalyze
from contexts import ROOT, create_context, get_unit, write_files

import adalyze
from adalyze.analysis.type_layout import get_type_layout
from adalyze.providers.predefined import Runtime

# A mark is `--= size object_size alignment [component_size] [component@offset:size...]`; `?` is a missing value.
MARKED_SOURCE = Path(__file__).with_name("layouts.ads").read_text("utf-8")
MARKS = re.findall(r"(?m)^ *(?:sub)?type (\w+).* --= (.*)", MARKED_SOURCE)
MANUAL = ROOT / "docs" / "layout.md"


def parse_package(declarations, context_clause=""):
    context = create_context({"p.ads": f"{context_clause} package P is {declarations} end P;"})
    context.unit_provider.runtime = Runtime()  # The bundled specs, even if GNAT is installed.
    return get_unit(context, "p.ads").root


def find_type(root, name):
    return root.find(lambda node: isinstance(node, adalyze.BaseTypeDecl) and node.f_name and node.f_name.text == name)


def format_layout(layout):
    words = [layout.size, layout.object_size, layout.alignment, *filter(None, [layout.component_size])]
    for component in layout.components:
        offset = None if component.position is None else 8 * component.position + component.first_bit
        words.append(f"{component.name}@{offset}:{component.size}")
    return " ".join(map(str, words)).replace("None", "?")


@pytest.fixture(scope="module")
def marked_root():
    return get_unit(create_context({"layouts.ads": MARKED_SOURCE}), "layouts.ads").root


@pytest.mark.parametrize(("name", "expected"), MARKS, ids=[name for name, _ in MARKS])
def test_marked_layout(marked_root, name, expected):
    assert format_layout(get_type_layout(find_type(marked_root, name))) == expected


@pytest.mark.parametrize(
    ("declarations", "reason"),
    [
        ("task type T;", "run-time library"),
        ("generic type T is private; package G is end G;", "generic formal"),
        ("type T is record X : Missing; end record;", "not available"),
        ("type T is record X : T; end record;", "contains itself"),
        ("N : Integer; type T is record X : String (1 .. N); end record;", 'component "X" is not static'),
        ("type T is record X : Ada.Strings.Unbounded.Unbounded_String; end record;", "not installed"),
        ("type T is record X : Boolean; end record with Bit_Order => System.High_Order_First;", "Bit_Order"),
        ("type T is record X : Integer; end record with Size => 8;", "less than 32"),
        ("type T is record X : Integer; end record with Alignment => 3;", "power of 2"),
        ("type R (D : Boolean) is null record with Size => 16; type T is new R (True);", "size clause"),
        ("type T is array (Positive range <>) of Boolean with Pack, Alignment => 16;", "has an alignment"),
        ("type T is access Integer with Alignment => 16;", "exceeds its size"),
        ("type T is digits 7 with Alignment => 16;", "exceeds its size"),
        (
            "type R is record X : Integer; end record with Size => 96; type T is record Y : R; end record with Pack;",
            "may increase",
        ),
        ("type T is record X : Long_Float; end record with Volatile, Size => 96;", "changes its alignment"),
        ("type R is record X : Natural; end record; type T is array (1 .. 8) of R with Pack;", "packing"),
        ("pragma Optimize_Alignment (Space); type T is null record;", "Optimize_Alignment"),
        (
            "type L (D : Natural := 1) is limited record S : String (1 .. D); end record; "
            "type T is record X : L; end record;",
            "unconstrained",
        ),
    ],
)
def test_unknown_layout_raises_with_location_and_reason(declarations, reason):
    root = parse_package(declarations, "with System, Ada.Strings.Unbounded;")
    with pytest.raises(adalyze.PropertyError, match=rf"p\.ads:1:\d+: .*{reason}"):
        get_type_layout(find_type(root, "T"))


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("R'Size", 72),
        ("R'Object_Size", 96),
        ("R'Alignment", 4),
        ("A'Component_Size", 96),
        ("Y'Component_Size", 96),
        ("A'Size", 192),
        ("Pointer'Size", 64),
        ("X.I'Position", 4),
        ("X.I'Size", 32),
        ("Z.C'Position", 8),
        ("Y (1).C'First_Bit", 0),
        ("X.I'Last_Bit", 31),
        ("X.C'Bit_Position", 64),
    ],
)
def test_static_evaluation(expression, expected):
    root = parse_package(
        "type R is record B : Boolean; I : Integer; C : Character; end record; type A is array (1 .. 2) of R; "
        f"type Pointer is access R; X : R; Y : A; Z : Pointer; V : Integer := {expression};"
    )
    assert root.findall(adalyze.ObjectDecl)[-1].f_default_expr.p_eval_as_int == expected


def test_target_parameters(tmp_path):
    write_files(tmp_path, {"target": "Pointer_Size 32\nDouble_Scalar_Alignment 4\n"})
    context = create_context({"p.ads": "package P is type T is tagged record X : Long_Float; end record; end P;"})
    context.set_target_information(adalyze.TargetInformation(tmp_path / "target"))
    assert format_layout(get_type_layout(find_type(get_unit(context, "p.ads").root, "T"))) == "96 96 4 X@32:64"


def test_layout_follows_a_reparsed_dependency():
    client = "with Q; package P is type T is record X : Q.Item; end record; end P;"
    context = create_context({"p.ads": client, "q.ads": "package Q is type Item is mod 2**8; end Q;"})
    assert get_type_layout(find_type(get_unit(context, "p.ads").root, "T")).size == 8
    get_unit(context, "q.ads").reparse("package Q is type Item is mod 2**16; end Q;")
    assert get_type_layout(find_type(get_unit(context, "p.ads").root, "T")).size == 16


@pytest.fixture
def manual_directory(tmp_path, monkeypatch):
    write_files(tmp_path, {"frames.ads": re.search(r"(?s)```ada\n(.*?)```", MANUAL.read_text("utf-8"))[1]})
    monkeypatch.chdir(tmp_path)
    return tmp_path


def test_manual_examples(manual_directory):
    example = re.search(r"(?s)\$ adalyze (.*?)\n(.*?)```", MANUAL.read_text("utf-8"))
    assert run_adalyze(manual_directory, *example[1].split()).stdout == example[2]
    result = doctest.testfile(str(MANUAL), module_relative=False)
    assert result.failed == 0 < result.attempted


def test_command_prints_json(manual_directory):
    output = json.loads(run_adalyze(manual_directory, "layout", "frames.ads:11:9", "--format=json").stdout)
    assert (output["name"], output["size"], output["component_size"]) == ("Sample", 128, None)
    assert output["components"][1] == {"name": "Value", "position": 8, "first_bit": 0, "last_bit": 63, "size": 64}


def test_command_reports_errors(manual_directory):
    write_files(manual_directory, {"jobs.ads": "package Jobs is task type Worker; end Jobs;"})
    for name, message in [("Frames.Last", "is not a type"), ("Jobs.Worker", "run-time library")]:
        result = run_adalyze(manual_directory, "layout", name)
        assert result.exit_code != 0
        assert message in result.stderr


@pytest.mark.parametrize(
    ("first_declaration", "template", "expected_size", "expected_count"),
    [
        (
            "type T0 is tagged null record;",
            "type T{1} is new T{0} with record C{1} : Long_Float; end record;",
            9664,
            150,
        ),
        ("type T0 is new Long_Float;", "type T{1} is record Inner : T{0}; Value : Long_Float; end record;", 9664, 2),
        ("type T0 is new Long_Float;", "type T{1} is array (1 .. 1) of T{0};", 64, 0),
    ],
)
def test_long_chain_of_types_has_layout(first_declaration, template, expected_size, expected_count):
    root = parse_package(first_declaration + " ".join(template.format(i, i + 1) for i in range(150)))
    layout = get_type_layout(find_type(root, "T150"))
    assert (layout.size, len(layout.components)) == (expected_size, expected_count)
