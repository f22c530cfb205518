"""The bundled specs: consistency with their templates, and completeness of their dependencies."""

import re
import runpy
from pathlib import Path

import pytest

import adalyze
from adalyze.providers.base import AnalysisUnitKind
from adalyze.providers.predefined import BUNDLED_DIRECTORY, Runtime

GENERATOR = runpy.run_path(str(Path(__file__).parents[2] / "scripts" / "generate_library.py"))
SPECS = {path.name: path.read_text(encoding="ascii") for path in Path(BUNDLED_DIRECTORY).glob("*.ads")}


def get_unit_name(filename):
    return filename.removesuffix(".ads").replace("-", ".")


def test_generated_specs_are_up_to_date():
    generated = GENERATOR["generate_specs"]()
    assert "ada-wide_text_io.ads" in generated
    outdated_files = [filename for filename, text in generated.items() if SPECS.get(filename) != text]
    assert not outdated_files, "run scripts/generate_library.py"
    gitattributes = (GENERATOR["BUNDLED_DIRECTORY"] / ".gitattributes").read_text()
    assert gitattributes == GENERATOR["generate_gitattributes"](generated)


def test_duplicate_template_unit_raises_value_error(tmp_path):
    (tmp_path / "twice.ada.j2").write_text("package P is\nend P;\n----\n" * 2)
    with pytest.raises(ValueError, match="duplicate unit P"):
        GENERATOR["generate_specs"](tmp_path)


def test_wrapping_does_not_split_nested_profile():
    process = "Process : not null access procedure (Key : Key_Type; Element : in out Element_Type)"
    assert GENERATOR["wrap_declaration"](f"procedure Update (Container : in out Map; {process});").splitlines() == [
        "procedure Update",
        "  (Container : in out Map;",
        f"   {process});",
    ]


def test_spec_file_name_matches_unit_and_spec_has_no_comments():
    for filename, text in SPECS.items():
        assert GENERATOR["UNIT_NAME"].findall(text)[0].lower() == get_unit_name(filename)
        assert "--" not in text, filename


def test_every_parent_and_withed_unit_is_bundled():
    runtime = Runtime()
    for filename, text in SPECS.items():
        parent = get_unit_name(filename).rpartition(".")[0]
        for name in filter(None, [parent, *re.findall(r"^with ([\w.]+);", text, re.MULTILINE)]):
            assert runtime.find(name, AnalysisUnitKind.unit_specification), f"{filename} needs {name}"


@pytest.mark.parametrize(
    ("filename", "declaration"),
    [
        ("ada-characters-latin_1.ads", "Solidus : constant Character := Character'Val (47);"),
        ("ada-characters-latin_1.ads", "Inverted_Question : constant Character := Character'Val (191);"),
        ("ada-characters-latin_1.ads", "LC_Y_Diaeresis : constant Character := Character'Val (255);"),
        ("ada-wide_wide_text_io.ads", "procedure Put_Line (Item : Wide_Wide_String);"),
        ("ada-wide_text_io.ads", "function Name (File : File_Type) return String;"),
        ("ada-containers-indefinite_ordered_maps.ads", "type Key_Type (<>) is private;"),
        ("ada-containers-bounded_hashed_sets.ads", "type Set (Capacity : Count_Type; Modulus : Hash_Type) is tagged"),
    ],
)
def test_template_variant_has_expected_declaration(filename, declaration):
    assert declaration in SPECS[filename]


@pytest.mark.parametrize(
    ("unit_name", "expected"), [("htable", ["Set_Next", "Next"]), ("dynamic_htables", ["Next", "Set_Next"])]
)
def test_static_htable_has_formal_order_of_gnat(unit_name, expected):
    assert re.findall(r"with \w+ (\w*Next) ", SPECS[f"gnat-{unit_name}.ads"]) == expected


def test_gnat_units_have_no_errors():
    runtime = Runtime()
    context = adalyze.AnalysisContext(unit_provider=runtime)
    paths = [
        path for path in runtime.source_files() if Path(path).name.startswith("gnat-") and "_operations" not in path
    ]
    findings = [finding for path in paths for finding in adalyze.check(context.get_from_file(path))]
    assert len(paths) > 100
    assert [(finding.filename, finding.message) for finding in findings if finding.severity == "error"] == []


@pytest.mark.parametrize(
    ("unit_name", "declaration"),
    [
        ("Ada.Text_IO", "procedure Log with Global => (In_Out => Ada.Text_IO.File_System), Import;"),
        ("Ada.Real_Time", "procedure Wait with Global => Ada.Real_Time.Clock_Time, Import;"),
        ("GNAT.SHA512", "C : aliased GNAT.SHA512.Context; S : GNAT.SHA512.Hash_Stream (C'Access);"),
        ("System.Unsigned_Types", "use System.Unsigned_Types; X : Long_Unsigned := Rotate_Left (1, 2);"),
    ],
)
def test_gnat_specific_declaration_resolves(unit_name, declaration):
    context = adalyze.AnalysisContext(unit_provider=Runtime())
    unit = context.get_from_buffer("p.ads", f"with {unit_name}; package P is {declaration} end P;")
    assert adalyze.check(unit, disable=["warnings"]) == []
