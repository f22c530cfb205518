import errno
import os
import shutil
import subprocess
import sys

import pytest
from contexts import write_files
from hypothesis import given, settings, strategies as st
from project_trees import format_gpr

import adalyze
from adalyze.rewriting import diffs, writing
from adalyze.rewriting.text_edits import TextEdit, apply_edits

FILES = {
    "old.ads": "package Old is end Old;\n",
    "a.ads": "with Old; package A is end A;\n",
    "z.ads": "with Old; package Z is end Z;\n",
}
RENAMED_FILES = {
    file.replace("old", "new_one"): text.replace("Old", "New_One").encode() for file, text in FILES.items()
}

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX modes and links")


def read_directory(directory):
    return {path.name: path.read_bytes() for path in directory.iterdir() if path.is_file()}


def create_rename_change(directory):
    return adalyze.rename(adalyze.open_project(directory).find_by_name("Old")[0], "New_One")


@pytest.fixture
def directory(tmp_path):
    write_files(tmp_path, FILES)
    return tmp_path


@pytest.mark.parametrize("failure", [OSError(errno.ENOSPC, "No space left on device"), KeyboardInterrupt()])
@pytest.mark.parametrize(
    ("function_name", "failing_call"), [("fsync", 1), ("fsync", 3), *(("replace", count) for count in (1, 2, 3, 4))]
)
def test_failure_at_any_write_step_is_rolled_back(directory, monkeypatch, failure, function_name, failing_call):
    original_contents, change = read_directory(directory), create_rename_change(directory)
    original_function, calls = getattr(os, function_name), []

    def fail_on_nth_call(*arguments):
        calls.append(arguments)
        if len(calls) == failing_call:
            raise failure
        return original_function(*arguments)

    monkeypatch.setattr(os, function_name, fail_on_nth_call)
    with pytest.raises(adalyze.RefactoringError if isinstance(failure, OSError) else KeyboardInterrupt):
        change.write()
    assert read_directory(directory) == original_contents
    change.write()
    assert read_directory(directory) == RENAMED_FILES


def test_watchdog_rolls_back_after_process_exit(directory):
    original_contents = read_directory(directory)
    script = """if True:
        import os, adalyze
        real = os.replace
        os.replace = lambda old, new: os._exit(9) if new.endswith("z.ads") else real(old, new)
        adalyze.rename(adalyze.open_project(".").find_by_name("Old")[0], "New_One").write()
    """
    # The captured output reaches EOF only after the watchdog process has exited too.
    assert subprocess.run([sys.executable, "-c", script], cwd=directory, capture_output=True).returncode == 9
    assert read_directory(directory) == original_contents


def test_write_without_hard_link_support(directory, monkeypatch):
    monkeypatch.setattr(writing, "_try_hard_link", lambda *_: False)
    create_rename_change(directory).write()
    assert read_directory(directory) == RENAMED_FILES


@posix_only
def test_write_preserves_modes_and_symlinks(directory, tmp_path_factory):
    link_target_directory = tmp_path_factory.mktemp("elsewhere")
    for name in "a.ads", "old.ads":
        shutil.move(directory / name, link_target_directory / name)
        (directory / name).symlink_to(link_target_directory / name)
    (directory / "z.ads").chmod(0o751)
    os.utime(directory / "z.ads", (0, 0))
    create_rename_change(directory).write()
    assert read_directory(directory) == RENAMED_FILES
    assert [(directory / name).readlink().name for name in ("a.ads", "new_one.ads")] == ["a.ads", "old.ads"]
    assert sorted(read_directory(link_target_directory)) == ["a.ads", "old.ads"]
    status = (directory / "z.ads").stat()
    assert status.st_mode & 0o777 == 0o751 and status.st_mtime > 0


@pytest.mark.parametrize(
    ("message", "modify_files"),
    [
        ("z.ads: has changed", lambda directory: (directory / "z.ads").write_text("-- edited")),
        ("z.ads: has changed", lambda directory: (directory / "z.ads").unlink()),
        ("z.ads: is read-only", lambda directory: (directory / "z.ads").chmod(0o444)),
        ("new_one.ads: already exists", lambda directory: (directory / "new_one.ads").write_text("-- mine")),
    ],
)
def test_write_refuses_modified_read_only_or_existing_file(directory, message, modify_files):
    change = create_rename_change(directory)
    modify_files(directory)
    original_contents = read_directory(directory)
    with pytest.raises(adalyze.RefactoringError, match=message):
        change.write()
    assert read_directory(directory) == original_contents


@pytest.mark.parametrize(
    ("file", "message"), [("lib/l.ads", "not a source of the project"), ("q.ads", "q.ads:1:28: .*cannot represent 'Δ'")]
)
def test_write_refuses_external_file_and_unencodable_text(tmp_path, file, message):
    source = 'package {} is S : String := "é"; end;'
    files = {
        "p.gpr": format_gpr("", prefix='with "lib/l";'),
        "lib/l.gpr": format_gpr('for Externally_Built use "true";', "L"),
        "lib/l.ads": source.format("L"),
        "q.ads": source.format("Q").encode("latin-1"),
    }
    write_files(tmp_path, files)
    original_contents, context = (tmp_path / file).read_bytes(), adalyze.open_project(tmp_path)
    rewrite = context.rewrite()
    rewrite.replace(context.get_from_file(tmp_path / file).root.find(adalyze.StringLiteral), '"Δ"')
    with pytest.raises(adalyze.RefactoringError, match=message):
        rewrite.finish().write()
    assert (tmp_path / file).read_bytes() == original_contents


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "latin-1", "utf-16", "utf-16-be"])
@pytest.mark.parametrize("line_ending", ["\n", "\r\n", "\r"])
def test_git_apply_accepts_diff(tmp_path, encoding, line_ending):
    text = "\ufeff" * (encoding == "utf-16-be") + f"package Old is -- é{line_ending}{f'-- ü{line_ending}' * 9}end Old;"
    write_files(tmp_path, {"ä b/old.ads": text.encode(encoding), "a.ads": FILES["a.ads"]})
    patch = create_rename_change(tmp_path).diff_bytes(tmp_path)
    subprocess.run(["git", "-c", "core.autocrlf=false", "apply"], cwd=tmp_path, input=patch, check=True)
    assert read_directory(tmp_path / "ä b") == {"new_one.ads": text.replace("Old", "New_One").encode(encoding)}
    assert read_directory(tmp_path) == {"a.ads": RENAMED_FILES["a.ads"]}


def apply_hunks(text, hunks):
    old_lines, new_lines, line_index = text.splitlines(True), [], 0
    for line in hunks.replace("\n\\ No newline at end of file", "\0").splitlines(True):
        content = line[1:].replace("\0\n", "")
        if line.startswith("@@"):
            start, count = map(int, line.split()[1][1:].split(","))
            new_lines, line_index = new_lines + old_lines[line_index : start - bool(count)], start - bool(count)
            continue
        if line[0] in " -":
            assert old_lines[line_index] == content
            line_index += 1
        new_lines += [content] * (line[0] in " +")
    return "".join(new_lines + old_lines[line_index:])


@settings(derandomize=True, max_examples=300, deadline=None)
@given(
    st.text("ab\n", max_size=60), st.lists(st.tuples(st.integers(0, 25), st.integers(0, 4), st.text("c\n", max_size=3)))
)
def test_applying_hunks_gives_edited_text(text, steps):
    edits, end = [], 0
    for gap, length, new_text in steps:
        if end + gap + length <= len(text):
            edits.append(TextEdit(end + gap, end := end + gap + length, new_text))
    assert apply_hunks(text, diffs.format_hunks(text, edits)) == apply_edits(text, edits)
