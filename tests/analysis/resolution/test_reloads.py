"""After any sequence of file edits, creations and deletions, a context has the cross references of a new context."""

import tempfile
from pathlib import Path

from contexts import create_context, get_node_at, get_unit, write_files
from hypothesis import settings, strategies as st
from hypothesis.stateful import RuleBasedStateMachine, rule
from marked import collect_xrefs

import adalyze
from adalyze.analysis.context import get_program
from adalyze.syntax.wrapping import unwrap

# The possible contents of each file. None means that the file is deleted.
VERSIONS = {
    "base.ads": [
        "package Base is type T is tagged record A : Integer; end record; procedure Run (X : T); end Base;",
        "package Base is\n type T is tagged private; function A (X : T) return Integer; procedure Run (X : T);"
        " private type T is tagged null record; end Base;",
        "package Base is type T is tagged record A : Integer; end",
        None,
    ],
    "gen.ads": [
        "generic type E is private; package Gen is Item : E; procedure Op; end Gen;",
        "generic type E is private; package Gen is\n procedure Op; function Item return E; end Gen;",
        None,
    ],
    "gen.adb": ["package body Gen is procedure Op is X : E := Item; begin null; end Op; end Gen;", None],
    "mid.ads": [
        "with Base, Gen; package Mid is type D is new Base.T with null record; package I is new Gen (D); end Mid;",
        "with Base, Gen; package Mid is type D is new Base.T with null record;\n"
        " overriding procedure Run (X : D); package I is new Gen (D); end Mid;",
    ],
    "mid-kid.ads": ["package Mid.Kid is V : D; end Mid.Kid;", "package Mid.Kid is\n V : Base.T; end Mid.Kid;", None],
    "main.ads": [None, "procedure Main;"],
    "main.adb": [
        "with Mid.Kid; use Mid; procedure Main is N : Integer := I.Item.A; procedure Sub is separate;"
        " begin Kid.V.Run; end Main;",
        "with Mid.Kid; procedure Main is\n procedure Sub is separate; N : Integer; begin Mid.I.Op; end Main;",
    ],
    "main-sub.adb": ["separate (Main) procedure Sub is begin N := Mid.Kid.V.A; end Sub;"],
}
CHANGES = st.sampled_from([(name, text) for name, texts in VERSIONS.items() for text in texts])


class ReloadStateMachine(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.temporary_directory = tempfile.TemporaryDirectory()
        self.directory = Path(self.temporary_directory.name)
        self.files = {name: texts[0] for name, texts in VERSIONS.items() if texts[0]}
        self.context = create_context(self.files, self.directory)

    @rule(change=CHANGES, by_buffer=st.booleans())
    def apply_change(self, change, by_buffer):
        name, text = change
        if text is None:
            self.files.pop(name, None)
            (self.directory / name).unlink(missing_ok=True)
        else:
            self.files[name] = text
            write_files(self.directory, {name: text})
        if text and by_buffer:
            self.context.get_from_buffer(self.directory / name, text)
        else:
            self.context.get_from_file(self.directory / name, reparse=True)

    @rule(name=st.sampled_from(list(VERSIONS)))
    def check_xrefs(self, name):
        filenames = [name] if name in self.files else []
        assert collect_xrefs(self.context, filenames) == collect_xrefs(create_context({}, self.directory), filenames)

    def teardown(self):
        assert collect_xrefs(self.context, self.files) == collect_xrefs(create_context({}, self.directory), self.files)
        self.temporary_directory.cleanup()


TestReloadStateMachine = ReloadStateMachine.TestCase
TestReloadStateMachine.settings = settings(
    max_examples=30, stateful_step_count=14, deadline=None, derandomize=True, database=None
)


def test_reparsing_body_preserves_client_tables():
    files = {name: texts[0] for name, texts in VERSIONS.items() if texts[0]}
    context = create_context(files)
    name = get_node_at(context, "main.adb", "Item.^A")
    assert name.p_xref().text == "A"
    original_tables = get_program(name.unit.context).tables_by_tree[unwrap(name).tree]
    get_unit(context, "gen.adb").reparse(files["gen.adb"] + "\n")
    assert get_program(name.unit.context).tables_by_tree[unwrap(name).tree] is original_tables
    get_unit(context, "base.ads").reparse(VERSIONS["base.ads"][1])
    assert name.p_xref().parent.parent.is_a(adalyze.SubpDecl)
