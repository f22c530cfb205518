import os
import random
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
from contexts import create_context, write_files
from index_edits import apply_random_edit, dump_index
from zoo import ZOO

import adalyze
from adalyze.analysis.index import storage, update


@pytest.fixture
def source_directory(tmp_path):
    write_files(tmp_path / "src", ZOO)
    return tmp_path / "src"


def open_index(source_directory, name="index", **options):
    return adalyze.ProjectIndex(create_context({}, source_directory), source_directory.parent / name, **options)


def refresh_and_list_files(index):
    return " ".join(map(os.path.basename, index.refresh()))


def get_count_references(index):
    return [
        (reference.line, reference.kind) for reference in index.references(index.definitions()["ada:animals/count"])
    ]


EXPECTED_COUNT_REFERENCES = [(5, "write"), (5, "read"), (4, "renaming")]


def test_index_queries_return_references_hierarchy_and_calls(source_directory):
    index = open_index(source_directory)
    assert get_count_references(index) == EXPECTED_COUNT_REFERENCES
    animal = index.declaration_at(source_directory / "keeper.adb", 3, 27)
    assert animal == (str(source_directory / "animals.ads"), 2, 9, "Animal")
    assert index.declaration_at(source_directory / "keeper.adb", 3, 1) is None
    assert [declaration.name for declaration in index.descendants(animal)] == [
        "Animals.Young.Puppy",
        "Animals.Dog",
        "Animals.Cat",
    ]
    assert [declaration.line for declaration in index.overriders(index.definitions()["ada:animals/speak(dog)"])] == [3]
    graph_calls = create_context({}, source_directory).binding_graph.calls()
    assert sorted((call.line, call.caller.name, call.callee.name, call.kind) for call in index.calls()) == sorted(
        (call.location.sloc_range.start.line, call.caller.qualified_name, call.callee.qualified_name, call.kind)
        for call in graph_calls
    )


def append_comment(file):
    file.write_text(file.read_text() + "--\n")


def test_refresh_reindexes_only_changed_files_and_dependents(source_directory):
    assert len(open_index(source_directory).refresh()) == len(ZOO)
    index = open_index(source_directory)
    assert refresh_and_list_files(index) == ""
    os.utime(source_directory / "animals.ads", (0, 0))
    assert refresh_and_list_files(index) == ""
    append_comment(source_directory / "repeat.adb")
    assert refresh_and_list_files(index) == "repeat.adb"
    append_comment(source_directory / "animals.adb")
    assert refresh_and_list_files(index) == "animals.adb"
    spec = source_directory / "animals.ads"
    spec.write_text(spec.read_text().replace("Count : Integer", "-- A comment.\n   Added : Float;\n   Count : Integer"))
    assert refresh_and_list_files(index) == "animals.ads"
    spec.write_text(spec.read_text().replace("Hungry : exception", "Hungry, Thirsty : exception"))
    assert refresh_and_list_files(index) == "animals-feed.adb animals.adb animals.ads keeper.adb"
    (source_directory / "animals-young.ads").rename(source_directory.parent / "moved")
    assert refresh_and_list_files(index) == "keeper.adb"
    (source_directory.parent / "moved").rename(source_directory / "animals-young.ads")
    assert refresh_and_list_files(index) == "animals-young.ads keeper.adb"


def test_file_with_unchanged_stamp_is_not_hashed(source_directory, monkeypatch):
    monkeypatch.setattr(update, "TIMESTAMP_RESOLUTION_NANOSECONDS", 0)
    index = open_index(source_directory)
    index.refresh()
    with monkeypatch.context() as patch:
        patch.delattr(update, "compute_file_digest")
        assert refresh_and_list_files(index) == ""
    append_comment(source_directory / "keeper.adb")
    assert refresh_and_list_files(index) == "keeper.adb"


def test_scenario_change_reindexes_affected_sources(tmp_path):
    project = """project P is for Source_Dirs use (".", external ("OS"));
        package Compiler is for Switches ("m.adb") use ("-gnateDWho=" & external ("WHO")); end Compiler; end P;"""
    spec = "package Os is A, B : Integer; end;"
    main = "with Os; procedure M is begin\nOs.$Who := 1; end;"
    write_files(
        tmp_path, {"p.gpr": project, "m.adb": main, "o.ads": "package O is end;", "a/os.ads": spec, "b/os.ads": spec}
    )

    def query_index(**scenario):
        index = adalyze.ProjectIndex(adalyze.open_project(tmp_path, scenario), tmp_path / "index")
        reindexed_files, declaration = refresh_and_list_files(index), index.declaration_at(tmp_path / "m.adb", 2, 4)
        return reindexed_files, Path(declaration.filename).parent.name, declaration.name

    assert query_index(OS="a", WHO="A") == ("os.ads m.adb o.ads", "a", "A")
    assert query_index(OS="b", WHO="A") == ("os.ads m.adb", "b", "A")
    assert query_index(OS="b", WHO="B") == ("m.adb", "b", "B")


@pytest.mark.parametrize("seed", range(4))
def test_incremental_index_equals_rebuilt_index_after_random_edits(source_directory, seed):
    index, generator, original_texts = open_index(source_directory), random.Random(seed), {}
    index.refresh()
    for step in range(12):
        for _ in range(generator.randint(1, 2)):
            apply_random_edit(source_directory, generator, original_texts)
        assert dump_index(index) == dump_index(open_index(source_directory, f"fresh{step}"))


def set_unsupported_version(file):
    with closing(sqlite3.connect(file)) as connection:
        connection.execute("PRAGMA user_version = 999")
    os.utime(file, (0, 0))


@pytest.mark.parametrize(
    "corrupt_file",
    [
        lambda file: file.write_bytes(b"not a database" * 99),
        lambda file: file.write_bytes(file.read_bytes()[:9000]),
        lambda file: file.write_bytes(file.read_bytes().replace(b"write", b"wrong")),
        lambda file: (file.write_bytes(file.read_bytes()[:8192] + b"\xff" * 60000), os.utime(file, (0, 0))),
        set_unsupported_version,
    ],
)
def test_corrupt_index_file_is_rebuilt(source_directory, corrupt_file):
    open_index(source_directory).refresh()
    corrupt_file(Path(open_index(source_directory).path))
    index = open_index(source_directory)
    assert (get_count_references(index), index.problem) == (EXPECTED_COUNT_REFERENCES, None)


def test_interrupted_build_leaves_index_consistent(source_directory):
    class InterruptedExecutor(ThreadPoolExecutor):
        def map(self, *arguments):
            yield next(super().map(*arguments))
            raise KeyboardInterrupt

    with InterruptedExecutor(1) as pool, pytest.raises(KeyboardInterrupt):
        open_index(source_directory, executor=pool).refresh()
    with ThreadPoolExecutor(2) as pool:
        assert dump_index(open_index(source_directory, executor=pool)) == dump_index(
            open_index(source_directory, "fresh")
        )


def test_index_falls_back_to_memory_when_file_is_unwritable_or_locked(source_directory, monkeypatch):
    index = open_index(source_directory, "src/keeper.adb/index")
    assert get_count_references(index) == EXPECTED_COUNT_REFERENCES
    assert "cannot write the index" in index.problem
    monkeypatch.setattr(storage, "LOCK_TIMEOUT_SECONDS", 0)
    open_index(source_directory).refresh()
    with closing(sqlite3.connect(open_index(source_directory).path)) as locking_connection:
        locking_connection.execute("BEGIN IMMEDIATE")
        append_comment(source_directory / "repeat.adb")
        index = open_index(source_directory)
        assert (refresh_and_list_files(index), get_count_references(index)) == ("repeat.adb", EXPECTED_COUNT_REFERENCES)
        assert "locked" in index.problem
