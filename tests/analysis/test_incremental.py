"""After any edits, a context, an index and the cache of findings give the answers of new ones, and recompute little."""

import tempfile
from pathlib import Path

import pytest
from commands import run_adalyze
from contexts import create_context, get_node_at, get_unit, write_files
from hypothesis import settings, strategies as st
from hypothesis.stateful import RuleBasedStateMachine, rule
from index_edits import dump_index
from marked import collect_xrefs

import adalyze
from adalyze.analysis.context import get_program
from adalyze.checks import runner
from adalyze.syntax.wrapping import get_tree

# Each file is a sequence of parts. An edit selects another alternative of one part.
ALTERNATIVES = {
    "base.ads": [
        ["", "-- A comment.\n\n"],
        ['package Base is pragma Warnings (Off, "text");'],
        ["", "pragma Elaborate_Body;"],
        ["subtype Count is Integer;", "subtype Count is Float;", "type Count is range 0 .. 9;"],
        ["Limit : constant := 3;", "Limit : constant := 2;", "Limit : Integer := 3;"],
        ["type Colour is (Red, Green);", "type Colour is (Red, Green, Blue);"],
        ["type T is abstract tagged private;"],
        ["", "procedure Stop (X : T) is abstract;", "procedure Stop (X : T) is null;"],
        ["procedure Run (X : T; N : Integer := 0) is null;", "procedure Run (X : T; M : Integer := 0) is null;"],
        ["", "procedure Run (X : T; F : Boolean := True) is null;", "procedure Put (N : Integer) is null;"],
        ["", 'function "+" (L, R : Colour) return Colour is (L);'],
        ["", 'function Image (N : Integer) return String is ("");'],
        ["private"],
        ["Secret : Integer := 0;", "Secret : constant Integer := 0;", ""],
        ["type T is abstract tagged record A : Integer; end record;", "type T is abstract tagged null record;"],
        ["end Base;"],
    ],
    "base-kid.adb": [
        ["procedure Base.Kid (X : in out T'Class) is begin"],
        ["Secret := 1;", "null;"],
        ["X.A := 1; end Base.Kid;"],
    ],
    "gen.ads": [
        ["generic type E is private; with function Image (N : E) return String is <>; package Gen is"],
        ["Item : E;", "function Item return E with Import;", "\n\nItem : constant E with Import;"],
        ["end Gen;"],
    ],
    "mid.ads": [
        ["with Base; with Gen;"],
        ["use Base;", "", "use type Base.Colour;"],
        ["package Mid is"],
        ["type D is new Base.T with null record;"],
        ["", "overriding procedure Run (X : D; N : Integer := 0) is null;"],
        ["subtype Amount is Base.Count;", "\nsubtype Amount is Integer;"],
        ["Total : Amount; Shade : Base.Colour;"],
        ["procedure Put (N : Integer) is null; procedure Put (N : Float) is null;"],
        ["package I is new Gen (Integer);"],
        ["subtype Index is Integer range 1 .. Base.Limit;"],
        ["end Mid;"],
    ],
    "mid-user.adb": [["procedure Mid.User is V : D; begin V.Run; Put (1); Shade := Shade + Shade; end Mid.User;"]],
    "by_type.adb": [["with Mid; procedure By_Type is begin Mid.Put (Mid.Total); end By_Type;"]],
    "by_value.adb": [
        ["with Mid; procedure By_Value (N : Mid.Index) is begin case N is when 1 .. 3 => null; end case; end By_Value;"]
    ],
    "by_instance.adb": [["with Mid; procedure By_Instance is begin Mid.I.Item := 1; end By_Instance;"]],
    "by_parent.ads": [["with Mid; package By_Parent is type E is new Mid.D with null record; end By_Parent;"]],
    "by_use.adb": [
        ["with Base; with Mid;"],
        ["use Base; use Mid;", "use Mid;"],
        ["procedure By_Use is begin Put (1); case Shade is when Base.Red | Base.Green => null; end case; end By_Use;"],
    ],
}
EDITS = [
    (name, index, text)
    for name, parts in ALTERNATIVES.items()
    for index, alternatives in enumerate(parts)
    for text in alternatives
    if len(alternatives) > 1
]


def get_initial_parts():
    return {name: [alternatives[0] for alternatives in parts] for name, parts in ALTERNATIVES.items()}


def join_parts(parts_by_file):
    return {name: " " + "\n".join(parts) for name, parts in parts_by_file.items()}


def create_valid_context():
    parts = get_initial_parts()
    parts["base.ads"][10:12] = ALTERNATIVES["base.ads"][10][1], ALTERNATIVES["base.ads"][11][1]
    context = create_context(join_parts(parts))
    assert [finding for finding in adalyze.check(context) if finding.severity == "error"] == []
    return context


class EditStateMachine(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.temporary_directory = tempfile.TemporaryDirectory()
        self.directory = Path(self.temporary_directory.name, "sources")
        self.parts = get_initial_parts()
        self.parts["base.ads"][10:12] = ALTERNATIVES["base.ads"][10][1], ALTERNATIVES["base.ads"][11][1]
        self.context = create_context(join_parts(self.parts), self.directory)
        self.index = adalyze.ProjectIndex(self.context, self.directory.parent)
        self.compare_context()

    @rule(edit=st.sampled_from(EDITS))
    def apply_edit(self, edit):
        name, index, self.parts[name][index] = edit
        write_files(self.directory, {name: join_parts(self.parts)[name]})
        self.context.refresh()

    @rule()
    def compare_context(self):
        new_context = create_context({}, self.directory)
        assert adalyze.check(self.context) == adalyze.check(new_context)
        assert collect_xrefs(self.context, self.parts) == collect_xrefs(new_context, self.parts)

    @rule()
    def compare_index(self):
        with tempfile.TemporaryDirectory() as index_directory:
            new_index = adalyze.ProjectIndex(create_context({}, self.directory), index_directory)
            assert dump_index(self.index) == dump_index(new_index)

    @rule()
    def compare_result_cache(self):
        cached_output = run_adalyze(self.directory, "check", "--format=json").stdout
        assert cached_output == run_adalyze(self.directory, "check", "--format=json", "--no-cache").stdout

    def teardown(self):
        self.temporary_directory.cleanup()


TestEditStateMachine = EditStateMachine.TestCase
TestEditStateMachine.settings = settings(
    max_examples=6, stateful_step_count=12, deadline=None, derandomize=True, database=None
)


@pytest.mark.parametrize("edit", [edit for edit in EDITS if edit[2] != ALTERNATIVES[edit[0]][edit[1]][0]], ids=str)
def test_single_edit_gives_the_answers_of_a_new_context(edit):
    machine = EditStateMachine()
    try:
        machine.index.refresh()
        machine.apply_edit(edit)
        machine.compare_context()
        machine.compare_index()
    finally:
        machine.teardown()


@pytest.mark.parametrize(
    ("old_text", "new_text", "expected_files"),
    [
        ("package Base is", "-- A comment.\npackage Base is", "base.ads"),
        ("pragma Warnings", "Added : Integer;\npragma Warnings", "base.ads"),
        ("private\n", "Added : Integer;\nprivate\n", "base.ads"),
        ("Secret : Integer := 0", "Secret : Integer := 1", "base-kid.adb base.ads"),
        ("Limit : constant := 3", "Limit : constant := 1 + 2", "base.ads by_value.adb mid.ads"),
    ],
)
def test_only_affected_units_are_checked_again(monkeypatch, old_text, new_text, expected_files):
    context = create_valid_context()
    checked_files = []
    run_default_rules = runner.run_default_rules

    def record_unit(unit, *arguments):
        checked_files.append(Path(unit.filename).name)
        return run_default_rules(unit, *arguments)

    monkeypatch.setattr(runner, "run_default_rules", record_unit)
    spec = get_unit(context, "base.ads")
    spec.reparse(spec.text.replace(old_text, new_text))
    adalyze.check(context)
    assert " ".join(sorted(checked_files)) == expected_files


def test_cross_reference_survives_an_edit_and_follows_its_declaration():
    context = create_valid_context()
    name = get_node_at(context, "mid.ads", "Base.^Limit")
    old_target = name.p_xref()
    old_line = old_target.sloc_range.start.line
    spec = get_unit(context, "base.ads")
    spec.reparse(spec.text.replace("subtype Count", "Added : Integer;\nsubtype Count"))
    assert (name.p_xref().text, name.p_xref().sloc_range.start.line) == ("Limit", old_line + 1)
    assert not get_program(context).get_tables(get_tree(name.unit)).scopes
    with pytest.raises(adalyze.StaleReference):
        old_target.text  # noqa: B018


def test_iter_references_agrees_with_p_xref():
    unit = get_unit(create_valid_context(), "mid-user.adb")
    references = list(unit.iter_references())
    assert [name.text for name, _ in references[:7]] == ["Mid", "D", "V", "Run", "Put", "Shade", "Shade"]
    assert references[7][0].text == "+"
    assert [target for _, target in references] == [name.p_xref() for name, _ in references]
