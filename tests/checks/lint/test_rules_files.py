"""Reading GNATcheck's rules files and package Check."""

from pathlib import Path

import pytest
from contexts import write_files
from hypothesis import given, settings, strategies

import adalyze
from adalyze.checks.configuration import select_rules
from adalyze.checks.lint.gnatcheck.reading import read_check_package, read_rules_file
from adalyze.providers.loading import load_project


def summarize(configuration):
    select_rules(settings=configuration.settings)  # Validates the parameters.
    return {item.instance_name or item.rule: dict(item.parameters) for item in configuration.settings}


def read_first_file(directory, files):
    write_files(directory, files)
    return read_rules_file(directory / next(iter(files)))


@pytest.mark.parametrize(
    ("option", "parameters"),
    [
        ("+RGOTO_Statements  -- +RBlocks", {}),
        ("+RGoto:Only_Unconditional", {"only_unconditional": True}),
        ("+RMetrics_LSLOC : 1_000 ,\n   Subprograms", {"n": 1000, "subprograms": True}),
        ("+RDeep_Inheritance_Hierarchies:-1", {"n": -1}),
        ("+RDuplicate_Branches:min_stmt=2,Min_Size=3", {"min_stmt": 2, "min_size": 3}),
        ("+RForbidden_Pragmas:ALL,Allowed=Annotate;Pure", {"all": True, "allowed": ["Annotate", "Pure"]}),
        ("+RForbidden_Aspects:Pack,Pre'Class", {"forbidden": ["Pack", "Pre'Class"]}),
        (
            "+RIdentifier_Prefixes:Type=T_,Derived=A.B:B_,-Exclusive",
            {"type": "T_", "derived": ["A.B:B_"], "exclusive": False},
        ),
        ("+RIdentifier_Suffixes:Default,Access_Suffix=_A(_A)", {"default": True, "access_suffix": "_A(_A)"}),
        ("+RLowercase_Keywords:Ada_95", {"language_version": "Ada_95"}),
        ('+RSilent_Exception_Handlers:P.Log,"a{1,2} --"', {"subprograms": ["P.Log", "|a{1,2} --"]}),
        ('+RActual_Parameters:P.Q:X:"(?:a|b)"', {"forbidden": [["P.Q", "X", "|(?:a|b)"]]}),
        ("+RException_Propagation_From_Callbacks:P.Q.X", {"callbacks": [["P.Q", "X"]]}),
    ],
)
def test_rule_option_gives_parameters(tmp_path, option, parameters):
    assert list(summarize(read_first_file(tmp_path, {"a.rules": option})).values()) == [parameters]


def test_options_add_remove_name_and_include_instances(tmp_path):
    files = {
        "a.rules": "+RBlocks +RSlices -from=sub/b.rules\n-RBlocks +R:Strict_Goto:Goto_Statements +RSlices",
        "sub/b.rules": "+RHeaders:header.txt +R:Gone:Blocks -R:Gone:Blocks",
        "sub/header.txt": "--",
    }
    configuration = read_first_file(tmp_path, files)
    assert summarize(configuration) == {"slices": {}, "headers": {"header": "header.txt"}, "strict-goto": {}}
    assert [path.name for path in configuration.files] == ["a.rules", "b.rules"]


def test_dictionary_name_expands_environment_variables(tmp_path, monkeypatch):
    monkeypatch.setenv("WORDS", "lists")
    files = {"a.rules": "+RName_Clashes:$WORDS/a.txt", "lists/a.txt": "foo"}
    assert list(summarize(read_first_file(tmp_path, files))) == ["name-clashes"]


def test_lkql_file_with_instances_shorthands_and_imports(tmp_path):
    files = {
        "a.lkql": """
            import common  # The shared rules.
            val names = ["First"] & ["La" & "st"]
            val rules = common.rules.combine(@{
               Forbidden_Attributes: [{Forbidden: names, instance_name: "Bounds"}, {All: true},],
               Maximum_Lines: 5,
               No_Dependence: ["Ada.Text_IO"],
               Actual_Parameters: {Forbidden: [("P.Q", "X", "|a\\\\.b")]}
            })
        """,
        "common.lkql": "val rules = @{Blocks, Slices: {}}",
    }
    assert summarize(read_first_file(tmp_path, files)) == {
        "blocks": {},
        "slices": {},
        "bounds": {"forbidden": ["First", "Last"]},
        "forbidden-attributes": {"all": True},
        "maximum-lines": {"n": 5},
        "no-dependence": {"unit_names": ["Ada.Text_IO"]},
        "actual-parameters": {"forbidden": [["P.Q", "X", "|a\\.b"]]},
    }


@pytest.mark.parametrize(
    ("name", "text", "warning"),
    [
        ("a.rules", "+RRestrictions:No_Dependence => Ada.Text_IO\n+RBlocks", "a.rules:1: Restrictions is ignored"),
        ("a.rules", "+RBlocks\n+RKP_19198", "a.rules:2: KP_19198 is ignored"),
        ("a.lkql", 'val rules = @{Blocks,\nWarnings: "a"}', "a.lkql:2: warnings is ignored"),
    ],
)
def test_unsupported_setting_is_a_warning(tmp_path, name, text, warning):
    configuration = read_first_file(tmp_path, {name: text})
    assert list(summarize(configuration)) == ["blocks"]
    assert [warning in message for message in configuration.warnings] == [True]


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        (
            "a.rules",
            "--\n+RGoto_Statments",
            'a.rules:2: there is no rule "Goto_Statments": did you mean "goto-statements"',
        ),
        ("a.rules", "+RBlocks\nSlices", "a.rules:2: expected a rule option such as"),
        ("a.rules", "+RBlocks\n-from=\0x", "a.rules:2: NUL character"),
        ("a.lkql", 'val rules = @{Headers: "\0"}', "a.lkql:1: NUL character"),
        ("a.rules", "+RBlocks:3", 'a.rules:1: "3" is not a parameter of the rule "blocks"'),
        ("a.rules", "-RBlocks:3", "a.rules:1: .* cannot have parameters"),
        ("a.rules", "+RMaximum_Lines:3\n+RMaximum_Lines:4", "a.rules:2: .* already defined differently at .*a.rules:1"),
        ("a.rules", "-from=a.rules", "a.rules:1: .*a.rules includes itself"),
        ("a.rules", "-from=b.rules", "a.rules:1: cannot read the rules file: .*b.rules"),
        ("a.rules", "+RHeaders:absent.txt", "a.rules:1: .*absent.txt is not a file"),
        ("a.rules", "+RIdentifier_Casing:Type=camel", "a.rules:1: .*one of upper, lower, mixed"),
        ("a.rules", "+RParameters_Out_Of_Order:in,out", "a.rules:1: .*must list each of"),
        ("a.rules", '+RSilent_Exception_Handlers:"("', "a.rules:1: .*regular expression"),
        ("a.lkql", "val rules = @{Blocks,\n Blocks}", 'a.lkql:2: the key "Blocks" occurs twice'),
        ("a.lkql", "val rules = @{Blocks", 'a.lkql:1: expected ",", found the end of the file'),
        ("a.lkql", 'print("a")', "a.lkql:1: .*read as data"),
        ("a.lkql", "val rules = @{Maximum_Lines: {N: count()}}", "a.lkql:1: .*read as data"),
        ("a.lkql", "val rules = @{Maximum_Lines: {M: 1}}", 'a.lkql:1: .*no parameter "m"'),
        ("a.lkql", "val other = 1", 'does not declare "val rules"'),
        ("a.lkql", "import a", "a.lkql:1: .*imports itself"),
        ("a.lkql", "val rules = " + "[" * 5000, "nested more than"),
        ("a.lkql", 'val a = "a"\n' + "val a = a & a\n" * 40, "cannot combine"),
    ],
    ids=lambda value: value[:30],
)
def test_invalid_rules_file_reports_location_and_cause(tmp_path, name, text, message):
    with pytest.raises(adalyze.RuleError, match=message):
        summarize(read_first_file(tmp_path, {name: text}))


FRAGMENTS = """+R -R -from= Blocks Maximum_Lines Actual_Parameters Headers : , = ; " "a" 1 --
val rules import @{ { } [ ] ( ) . & combine true null N Forbidden instance_name""".split()


@settings(derandomize=True, max_examples=300, deadline=None)
@given(
    strategies.sampled_from([("a.rules", "+R"), ("a.lkql", "val rules = @{")]),
    strategies.lists(strategies.sampled_from([*FRAGMENTS, " ", "\n"]), max_size=12),
)
def test_any_text_gives_settings_or_a_rule_error_that_names_the_file(tmp_path_factory, syntax, fragments):
    name, prefix = syntax
    try:
        rules = summarize(read_first_file(tmp_path_factory.getbasetemp(), {name: prefix + "".join(fragments)}))
    except adalyze.RuleError as error:
        assert name in str(error)
    else:
        assert all(isinstance(parameters, dict) for parameters in rules.values())


@pytest.mark.parametrize(
    ("attributes", "expected_rules"),
    [
        ('for Rules use ("Blocks"); for Rule_File use "more.lkql";', ["blocks", "slices"]),
        ('for Default_Switches ("Ada") use ("-j2", "-rules", "+RBlocks", "-from=a.rules");', ["blocks", "separates"]),
        (
            'for Default_Switches ("Ada") use ("-rules", "+RBlocks"); for Switches ("Ada") use ("-rules", "+RSlices");',
            ["slices"],
        ),
        ("", ["renamings"]),
    ],
)
def test_check_package_gives_rules(tmp_path, attributes, expected_rules):
    files = {
        "p.gpr": f"project P is package Check is {attributes} end Check; end P;",
        "more.lkql": "val rules = @{Slices}",
        "rules.lkql": "val rules = @{Renamings}",
        "a.rules": "+RSeparates",
    }
    write_files(tmp_path, files)
    assert list(summarize(read_check_package(load_project(str(tmp_path / "p.gpr"))))) == expected_rules


def test_ada_and_spark_rules_apply_to_their_code_only(tmp_path):
    rules = "val ada_rules = @{Number_Declarations}\nval spark_rules = @{Renamings, Use_Package_Clauses}"
    items = "N : constant := 1;\npackage R renames Ada;\n"
    files = {
        "p.gpr": "project P is end P;",
        "rules.lkql": rules,
        "plain.ads": f"with Ada; use Ada;\npackage Plain is\n{items}end Plain;",
        "proved.ads": f"with Ada; use Ada;\npackage Proved with SPARK_Mode is\n{items}end Proved;",
    }
    write_files(tmp_path, files)
    findings = adalyze.check(adalyze.open_project(tmp_path / "p.gpr"), disable=["unused-use", "unused-with"])
    assert [(Path(finding.filename).stem, finding.rule) for finding in findings] == [
        ("plain", "number-declarations"),
        ("proved", "use-package-clauses"),
        ("proved", "renamings"),
    ]
