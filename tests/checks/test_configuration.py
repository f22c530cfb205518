"""The check section of adalyze.yaml, rules in YAML, and fixes."""

import pickle

import pytest

import adalyze
from adalyze.checks.autofix import fix_findings
from adalyze.checks.configuration import select_rules
from adalyze.checks.rules import Violation
from adalyze.rewriting.text_edits import TextEdit

MAIN = """\
with Ada.Text_IO; use Ada.Text_IO;
with Ada.Calendar, Ada.Strings;
procedure Main is
   Count : Integer := 0;
   Spare : Integer;
begin
   for Count in 1 .. 2 loop
      Put_Line ("");
   end loop;
   Count := Count + 0;
end Main;
"""
BLANK_LINE_RULE = """
check:
  disable: warnings
  custom_rules:
    blank-line:
      pattern: Ada.Text_IO.Put_Line ("")
      message: use New_Line
      fix: Ada.Text_IO.New_Line
      severity: error
"""


@pytest.fixture
def open_project(tmp_path):
    def create_project(manifest="", files=None):
        for name, text in {"adalyze.yaml": manifest or "check:", **(files or {"src/main.adb": MAIN})}.items():
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_text(text)
        return adalyze.open_project(tmp_path)

    return create_project


def get_rules(findings):
    return sorted({finding.rule for finding in findings})


@pytest.mark.parametrize(
    ("section", "options", "expected_rules"),
    [
        ("{}", {}, ["unused-declaration", "unused-with"]),
        ("{enable: hiding, disable: [unused-with]}", {}, ["hiding", "unused-declaration"]),
        ("{enable: hiding}", {"disable": ["hiding"]}, ["unused-declaration", "unused-with"]),
        ("{enable: warnings, disable: unused-with}", {}, ["hiding", "unused-declaration"]),
        ("{disable: warnings, rules: {hiding: }}", {}, ["hiding"]),
        ("{disable: warnings}", {"configured": False}, ["unused-declaration", "unused-with"]),
        ("{exclude: src}", {}, []),
        ("{exclude: '**/m*.adb'}", {}, []),
        ("{exclude: [main.adb, 'lib/**']}", {}, ["unused-declaration", "unused-with"]),
        ("{per_path_disable: {'src/*.adb': unused-with}}", {}, ["unused-declaration"]),
        ("{rules: {unused-with: {exclude: src}}}", {}, ["unused-declaration"]),
    ],
)
def test_section_selects_rules(open_project, section, options, expected_rules):
    assert get_rules(adalyze.check(open_project(f"check: {section}"), **options)) == expected_rules


def test_section_sets_severity_and_typed_parameters(open_project):
    @adalyze.rule(adalyze.AnalysisUnit)
    def echo(unit, *, size: int = 0, word: str = "", flag: bool = False, items: tuple[tuple[str, int], ...] = ()):
        yield repr((size, word, flag, items))

    context = open_project("""
check:
  rules:
    unused-with: {severity: error}
    echo: {severity: error, parameters: {size: 3, word: 1.10, flag: true, items: [[no, 2]]}}
""")
    findings = adalyze.check(context, rules=[echo])
    assert findings[0].message == "(3, '1.10', True, (('no', 2),))"
    assert get_rules(finding for finding in findings if finding.severity == "error") == ["echo", "unused-with"]


@pytest.mark.parametrize(
    ("section", "message"),
    [
        ("{enabel: hiding}", 'adalyze.yaml:1:9: unknown key "enabel": did you mean "enable"'),
        ("{enable: [hidding]}", 'adalyze.yaml:1:18: there is no rule "hidding": did you mean "hiding"'),
        ("{rules: {hiding: {severity: fatal}}}", 'severity must be "error" or "warning"'),
        ("{rules: {hiding: {parameters: {n: 1}}}}", 'adalyze.yaml:1:25: the rule "hiding" has no parameters'),
        ("{custom_rules: {a: {pattern: '1 +', message: m}}}", 'adalyze.yaml:1:37: in the rule "a"'),
        ("{custom_rules: {a: {pattern: $X + 0}}}", "needs a message"),
        ("{custom_rules: {a: {pattern: $X + 0, message: $Y}}}", r"no metavariable \$Y"),
        ("{custom_rules: {a: {pattern: $X + 0, message: m, fix: $Y}}}", 'in the rule "a"'),
        ("{custom_rules: {a: {pattern: $X + 0, message: m, types: {X: Gone}}}}", "not the full name of a type"),
        ("{custom_rules: {hiding: {pattern: $X + 0, message: m}}}", "name of a built-in rule"),
    ],
)
def test_invalid_section_is_an_error_with_a_location(open_project, section, message):
    with pytest.raises(adalyze.AdalyzeError, match=message):
        adalyze.check(open_project(f"check: {section}"))


@pytest.mark.parametrize(
    ("restriction", "expected_messages"),
    [
        ("types: {X: Standard.Integer}", ["Count is unchanged"]),
        ("types: {X: Standard.Float}", []),
        ("kinds: {X: IntLiteral}", []),
        ("declarations: {X: ObjectDecl}", ["Count is unchanged"]),
        ("declarations: {X: ParamSpec | Main.Count}", ["Count is unchanged"]),
        ("declarations: {X: Main.Spare}", []),
    ],
)
def test_yaml_rule_restrictions(open_project, restriction, expected_messages):
    context = open_project(
        f"check: {{custom_rules: {{a: {{pattern: $X + 0, message: $X is unchanged, {restriction}}}}}}}"
    )
    assert [finding.message for finding in adalyze.check(context, disable=["warnings"])] == expected_messages


def test_yaml_rule_has_a_fix_and_can_be_sent_to_a_worker(open_project):
    context = open_project(BLANK_LINE_RULE)
    [finding] = adalyze.check(context, fixes=True)
    assert (finding.severity, [edit.text for edit in finding.fix.edits]) == ("error", ["Ada.Text_IO.New_Line"])
    assert pickle.loads(pickle.dumps(finding)) == finding
    assert "blank-line" in pickle.loads(pickle.dumps(select_rules(context.unit_provider.project))).names
    assert list(fix_findings(context).new_texts.values()) == [MAIN.replace('Put_Line ("")', "Ada.Text_IO.New_Line")]


def test_fixes_are_repeated_until_nothing_changes(open_project, tmp_path):
    context = open_project(BLANK_LINE_RULE.replace("disable: warnings", "disable: unused-declaration"))
    fix_findings(context).write()
    assert (tmp_path / "src/main.adb").read_text().startswith("with Ada.Text_IO;\nprocedure Main is")
    assert adalyze.check(context) == []
    assert not fix_findings(context)


def test_removing_a_with_clause_that_may_run_code_is_unsafe(open_project):
    files = {"p.ads": "package P is X : Integer := 1; end P;", "q.ads": "with P;\npackage Q is end Q;"}
    context = open_project(files=files)
    assert not fix_findings(context)
    assert list(fix_findings(context, unsafe=True).new_texts.values()) == ["package Q is end Q;"]


@pytest.mark.parametrize(
    ("old_text", "new_text", "reason"),
    [
        ("Count + 0", "Count + Gone", "Gone"),
        ("Count + 0", "Count +", "would not parse"),
        ("Count : Integer", "Count : constant Integer", "cannot be assigned to"),
    ],
)
def test_fix_that_breaks_the_code_is_skipped(open_project, old_text, new_text, reason):
    @adalyze.rule(adalyze.AnalysisUnit)
    def bad_fix(unit):
        if (start := unit.text.find(old_text)) >= 0:
            edit = TextEdit(start, start + len(old_text), new_text)
            yield Violation(unit.root, "bad", lambda rewrite: [edit])

    change = fix_findings(open_project(), rules=[bad_fix])
    assert list(change.new_texts.values()) == [MAIN.replace("with Ada.Calendar, Ada.Strings;\n", "")]
    assert [reason in skipped.message for skipped in change.skipped] == [True]


def test_contradictory_fixes_terminate(open_project):
    @adalyze.rule(adalyze.IntLiteral)
    def toggle(literal):
        yield Violation(
            literal, "toggle", lambda rewrite: rewrite.replace(literal, {"1": "01", "01": "1"}[literal.text])
        )

    change = fix_findings(open_project(files={"p.ads": "package P is X : Integer := 1; end P;"}), rules=[toggle])
    assert ["undoes another fix" in skipped.message for skipped in change.skipped] == [True]


def test_unused_and_misspelt_suppressions(open_project):
    source = """\
with Ada.Text_IO;  -- adalyze: ignore[unused-with]
with Ada.Strings;  -- adalyze: ignore[unused-use, unused-with]
procedure Main is
   --  adalyze: ignore[unused-declaration]
   X : Ada.Strings.Direction;  -- adalyze: ignore[hidding]
   Y : Integer;  -- adalyze: ignore[unused-declaration, exit]
begin
   X := X;  -- adalyze: ignore[hiding]
   null;  -- adalyze: ignore
end Main;
"""
    context = open_project("check: {enable: unused-suppression}", {"main.adb": source})
    assert [(finding.sloc_range.start.line, finding.message) for finding in adalyze.check(context)] == [
        (2, "this comment suppresses no finding of unused-use, unused-with"),
        (4, "this comment suppresses no finding of unused-declaration"),
        (5, 'there is no rule "hidding": did you mean "hiding"?'),
        (6, "this comment suppresses no finding of exit"),
        (9, "this comment suppresses no finding"),
    ]
    assert list(fix_findings(context).new_texts.values()) == [
        source.replace("  -- adalyze: ignore[unused-use, unused-with]", "")
        .replace("   --  adalyze: ignore[unused-declaration]\n", "")
        .replace(", exit]", "]")
    ]
