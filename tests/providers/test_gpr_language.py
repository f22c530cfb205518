"""The language of project files: values, references, imports, and errors."""

import os

import pytest
from hypothesis import given, settings, strategies as st
from project_trees import create_files, format_gpr, format_relative_paths, format_sources, load_gpr

import adalyze

SHARED_PROJECT = format_gpr(
    """
    type Mode is ("debug", "release");
    Chosen : Mode := external ("MODE", "release");
    Both := ("a", "b");
    package Compiler is
       Level := "2";
       for Switches ("Ada") use ("-O" & Level);
       for Switches ("X.adb") use ("-x");
    end Compiler;
    """,
    "Shared",
    "abstract",
)


def evaluate_expression(directory, expression, declarations="", **options):
    create_files(
        directory,
        {
            "shared.gpr": SHARED_PROJECT,
            "p.gpr": format_gpr(f"{declarations} R := {expression};", prefix='with "shared";'),
        },
    )
    return load_gpr(directory, **options).namespaces[0].root.scopes[""].variables["r"].value


@pytest.mark.parametrize(
    "expression, expected",
    [
        ('"a" & "b""c"', 'ab"c'),
        ('() & "a" & ("b", "c" & "d")', ("a", "b", "cd")),
        ("SHARED.both & Shared.Chosen", ("a", "b", "release")),
        ("Shared.Compiler.Level", "2"),
        ('Shared.Compiler\'Switches ("ADA")', ("-O2",)),
        ('Shared.Compiler\'Switches ("x.adb") & "-g"', ("-g",)),
        ("project'Name & P'Object_Dir & P'Library_Name", "p."),
        ("project'Source_Dirs", (".",)),
        ('external ("UNSET_1", external ("UNSET_2", "inner"))', "inner"),
        ('external_as_list ("UNSET_1", ",")', ()),
        ('Split (",a,,b", ",")', ("a", "b")),
        ('Upper (("a", "b")) & Lower ("C")', ("A", "B", "c")),
        ('Default ("", "d") & Default ("v", "d") & Alternative ("", "x") & Alternative ("v", "y")', "dvy"),
        ('Match ("x86_64-linux", "-(.*)")', "linux"),
        ('Filter_Out (("-g", "-O2"), "-O.")', ("-g",)),
        ('Filter_Out (("test", "latest"), "test")', ("latest",)),
        ('Match (("linux-gnu", "mingw"), "l.n") & Match ("ab", "(a)(b)", "\\2\\0\\9")', ("l.n", "bab")),
        ('Split ("a:b;c", ";:")', ("a", "b", "c")),
        (
            "project'Languages & project'Library_Kind & Shared.Compiler'Default_Switches (\"Ada\")",
            ("Ada", "static", "-O2"),
        ),
        ('Item_At (Shared.Both, "-1")', "b"),
        ('Remove_Prefix (Remove_Suffix ("libfoo.a", ".a"), "lib")', "foo"),
    ],
)
def test_expression_evaluation(tmp_path, expression, expected):
    assert evaluate_expression(tmp_path, expression) == expected


@pytest.mark.parametrize(
    "value, expected", [("a,b", ("a", "b")), (",a,b,", ("a", "b")), (",,", ("",)), (",", ()), ("a", ("a",))]
)
def test_external_as_list(tmp_path, value, expected):
    assert evaluate_expression(tmp_path, 'external_as_list ("L", ",")', scenario_vars={"L": value}) == expected


def test_external_precedence_is_override_then_environment_then_default(tmp_path, monkeypatch):
    case_declarations = 'R := ""; case Shared.Chosen is when "debug" => R := "d"; when others => R := "r"; end case;'
    assert evaluate_expression(tmp_path, "R", case_declarations) == "r"
    monkeypatch.setenv("MODE", "debug")
    assert evaluate_expression(tmp_path, "R", case_declarations) == "d"
    assert load_gpr(tmp_path).scenario_variables == [("MODE", "debug", ("debug", "release"), "environment")]
    assert evaluate_expression(tmp_path, "R", case_declarations, scenario_vars={"MODE": "release"}) == "r"


@pytest.mark.parametrize(
    "package, expected",
    [
        ("package Compiler renames Shared.Compiler;", ("-O2",)),
        (
            """package Compiler extends Shared.Compiler is
                  for Switches ("Ada") use Compiler'Switches ("Ada") & "-g";
               end Compiler;""",
            ("-O2", "-g"),
        ),
        ("package Compiler is for Switches use Shared.Compiler'Switches; end Compiler;", ("-O2",)),
    ],
)
def test_package_renaming_extension_and_attribute_copy(tmp_path, package, expected):
    assert evaluate_expression(tmp_path, 'Compiler\'Switches ("Ada")', package) == expected


def test_parent_declarations_are_visible_in_child_project(tmp_path):
    child = format_gpr('M : Mode := "debug"; for Source_Dirs use (Chosen, M);', "Shared.Child", 'with "shared";')
    create_files(tmp_path, {"shared.gpr": SHARED_PROJECT, "shared-child.gpr": child}, "debug/d.ads release/r.ads")
    assert format_sources(tmp_path, "shared-child.gpr") == "debug/d.ads release/r.ads"


@pytest.mark.parametrize(
    "declarations, message",
    [
        ('for Source_Dirs use ("a")', r'3:1: expected ";", found "end"'),
        ('for Source_Dirs use "a";', r"2:21: Source_Dirs needs a list"),
        ("X := Y;", r'2:6: unknown variable "Y"'),
        ("X := Q.Y;", r'2:6: "Q" is neither an imported project nor a package'),
        ('X : T := "a";', r'2:5: unknown type "T"'),
        ('X := "a" & ("b");', r"2:12: a list cannot be appended to a string"),
        ('X := external ("UNSET_1");', r'2:6: "UNSET_1" has no value and no default'),
        ('X := Split ("a");', r"2:6: Split: expected the parameters \(string, string\)"),
        ('X := Run ("a");', r'2:6: "Run" is not a built-in function'),
        ('X := "open;', r"2:6: "),
        ("package Naming is end Other;", r'2:23: expected "end Naming"'),
        ('type T is ("a"); X : T := "a"; case X is when "b" => null; end case;', r'2:47: "b" is not a value of X: "a"'),
        ("X := " + "(" * 5000, r"2:\d+: nested deeper than the limit"),
        ('X := "ab";' + "X := X & X;" * 60, r"2:\d+: the value is longer than the limit"),
    ],
    ids=lambda text: text[:30],
)
def test_error_message_has_location_and_reason(tmp_path, declarations, message):
    create_files(tmp_path, {"p.gpr": format_gpr(declarations)})
    with pytest.raises(adalyze.InvalidProject, match=r"p\.gpr:" + message):
        load_gpr(tmp_path)


def test_invalid_scenario_value_error_lists_valid_values(tmp_path):
    with pytest.raises(adalyze.ProjectError, match='"fast" is not a value of MODE: expected one of "debug", "release"'):
        evaluate_expression(tmp_path, '""', scenario_vars={"MODE": "fast"})


def test_misspelled_attribute_is_reported(tmp_path):
    create_files(tmp_path, {"p.gpr": format_gpr('for Source_Dir use ("src"); for Library_Dir use "lib";')})
    (error,) = load_gpr(tmp_path).errors
    assert error.endswith('p.gpr:2:5: unknown attribute "Source_Dir" is ignored: did you mean "Source_Dirs"?')


def test_import_cycle_is_an_error_without_limited_with(tmp_path):
    files = {"p.gpr": format_gpr("", prefix='with "a/a";'), "a/a.gpr": format_gpr("", "A", 'with "../b/b";')}
    create_files(tmp_path, files | {"b/b.gpr": format_gpr("", "B", 'with "../a/a.gpr";')}, "a/a.ads b/b.ads")
    with pytest.raises(adalyze.ProjectError, match=r"b\.gpr:1:6: circular dependency: A \(a.gpr\) -> B \(b.gpr\) -> A"):
        load_gpr(tmp_path)
    create_files(tmp_path, {"b/b.gpr": format_gpr("", "B", 'limited with "../a/a.gpr";')})
    assert format_sources(tmp_path) == "a/a.ads b/b.ads"


def test_missing_dependency_is_reported_once_and_is_not_fatal(tmp_path, capsys):
    declarations = 'package Compiler renames Gone.Compiler; for Source_Dirs use ("src", "os/" & Gone.OS);'
    files = {
        "p.gpr": format_gpr(declarations, prefix='with "gone", "a/a";'),
        "a/a.gpr": format_gpr("", "A", 'with "gone.gpr";'),
    }
    create_files(tmp_path, files, "src/m.adb os/wrong.ads a/a.ads")
    project = adalyze.GPRProject(tmp_path / "p.gpr")
    assert format_relative_paths(tmp_path, project.source_files()) == "a/a.ads src/m.adb"
    (error,) = project.errors
    assert f'p.gpr:1:6: project "gone" not found; searched in {tmp_path}' in error
    assert capsys.readouterr().err == error + "\n"
    assert project.tree()[1] == (1, "with", "gone", None)


def test_project_search_path_order(tmp_path, monkeypatch):
    directories = ["root", "listed", "gpr", "ada"]
    create_files(
        tmp_path,
        {f"{directory}/lib.gpr": format_gpr("", "Lib") for directory in directories},
        " ".join(f"{name}/l.ads" for name in directories),
    )
    create_files(tmp_path, {"root/p.gpr": format_gpr("for Source_Dirs use ();", prefix='with "lib";')})
    create_files(tmp_path, {"paths": f"-- directories\n{tmp_path / 'listed'}\n"})
    monkeypatch.setenv("GPR_PROJECT_PATH_FILE", str(tmp_path / "paths"))
    monkeypatch.setenv("GPR_PROJECT_PATH", f"{tmp_path / 'none'}{os.pathsep}{tmp_path / 'gpr'}")
    monkeypatch.setenv("ADA_PROJECT_PATH", str(tmp_path / "ada"))
    for directory in directories:
        assert format_sources(tmp_path, "root/p.gpr") == f"{directory}/l.ads"
        (tmp_path / directory / "lib.gpr").unlink()


def test_import_chain_deeper_than_recursion_limit(tmp_path):
    files = {f"p{index}.gpr": format_gpr("", f"P{index}", f'with "p{index + 1}"; abstract') for index in range(1100)}
    create_files(tmp_path, files | {"p1100.gpr": format_gpr('for Source_Dirs use ("src");', "P1100")}, "src/last.ads")
    assert format_sources(tmp_path, "p0.gpr") == "src/last.ads"


NON_ASCII_PROJECT = '-- Caf\xe9\nproject P is\n\tfor Source_Dirs use ("caf\xe9 src");\nend P;\n'


@pytest.mark.parametrize(
    "data",
    [
        *(NON_ASCII_PROJECT.encode(charset) for charset in ("utf-8", "utf-8-sig", "utf-16", "latin-1")),
        *(NON_ASCII_PROJECT.replace("\n", line_end).encode() for line_end in ("\r\n", "\r", "\n\f")),
        NON_ASCII_PROJECT.encode() + b"\x1a",
        NON_ASCII_PROJECT.replace("project", "PROJECT")
        .replace("for Source_Dirs use", "FOR SOURCE_DIRS USE")
        .strip()
        .encode(),
    ],
)
def test_project_file_encodings_line_endings_and_casing(tmp_path, data):
    create_files(tmp_path, {"p.gpr": data, "caf\xe9 src/a.ads": ""})
    assert format_sources(tmp_path) == "caf\xe9 src/a.ads"


WORDS = SHARED_PROJECT.replace("(", " ( ").replace(")", " ) ").replace(";", " ; ").split()
EXTRA_WORDS = ["'", "&", "case", "when", "project", "extends", "at", "1", "others", "aggregate", "Source_Dirs", '"\0"']


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.integers(0, len(WORDS) - 1), st.sampled_from(["", *WORDS, *EXTRA_WORDS])), max_size=3))
def test_mutated_project_file_loads_or_raises_error_with_location(tmp_path_factory, mutations):
    words = WORDS.copy()
    for index, word in mutations:
        words[index] = word
    directory = tmp_path_factory.getbasetemp() / "mutated"
    create_files(directory, {"p.gpr": " ".join(words)})
    try:
        assert load_gpr(directory).source_files() == []
    except adalyze.ProjectError as error:
        assert str(error).startswith(f"{directory / 'p.gpr'}:1:")


@pytest.mark.parametrize(
    "expression, message",
    [
        ('Match ("a", "(")', "invalid pattern"),
        ('Match ("a", "((a{1000}){1000}){1000}")', "repetition counts of the pattern exceed the limit"),
        ('Match ("' + "a" * 2000 + '", "(.*)", "' + "\\1" * 2000 + '")', "longer than the limit"),
        ('Filter_Out (("' + "a" * 60 + '!"), "(a|aa)+(b|\\1c)")', "exceeds the timeout"),
        ('Split ("a", "")', "the separator must not be empty"),
    ],
    ids=lambda text: text[:20],
)
def test_invalid_or_expensive_call_raises_project_error(tmp_path, monkeypatch, expression, message):
    if "timeout" in message:
        monkeypatch.setattr("adalyze.providers.gpr.functions.MATCH_TIMEOUT_SECONDS", 0)
    with pytest.raises(adalyze.InvalidProject, match=message):
        evaluate_expression(tmp_path, expression)
