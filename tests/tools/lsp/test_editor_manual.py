"""Runs the examples in docs/editors.md."""

import doctest
import os
import re
import shlex
import shutil
import subprocess
import sysconfig

import pytest
from contexts import EXAMPLE, ROOT, write_files

PAGE = ROOT / "docs" / "editors.md"

NEOVIM_SCRIPT = """
local function wait_until(condition, description)
  if not vim.wait(60000, condition, 20) then
    io.stderr:write("timed out waiting for " .. description)
    vim.cmd("cquit")
  end
end
wait_until(function() return #vim.lsp.get_clients({ bufnr = 0 }) > 0 end, "the server")
vim.fn.search("Area")
vim.cmd("normal \\29") -- Ctrl-]
wait_until(function() return vim.fn.expand("%:t") == "shapes.ads" end, "the spec")
wait_until(function() return vim.fn.expand("<cword>") == "Area" end, "the declaration")
wait_until(function() return #vim.lsp.get_clients({ bufnr = 0 }) > 0 end, "the server of the spec")
vim.ui.input = function(_, confirm) confirm("Surface") end
vim.api.nvim_feedkeys("grn", "x", false)
wait_until(function() return vim.fn.expand("<cword>") == "Surface" end, "the new name")
vim.cmd("wall | quitall")
"""

EMACS_SCRIPT = """;; -*- lexical-binding: t -*-
(require 'eglot)
(setq eglot-sync-connect t make-backup-files nil)
(let ((project (cons 'transient default-directory)))
  (add-hook 'project-find-functions (lambda (_directory) project)))
(find-file "src/main.adb")
(apply #'eglot (eglot--guess-contact))
(search-forward "Area")
(backward-char)
(let ((target (xref-item-location (car (xref-backend-definitions 'eglot nil)))))
  (cl-assert (string-suffix-p "shapes.ads" (xref-location-group target))))
(setq eglot-confirm-server-edits nil eglot-confirm-server-initiated-edits nil)
(eglot-rename "Surface")
(save-some-buffers t)
"""


def test_python_example():
    result = doctest.testfile(str(PAGE), module_relative=False)
    assert result.failed == 0 < result.attempted


def is_editor_available(*probe_command):
    """Return whether the editor is installed, and `probe_command`, which checks its version, succeeds."""
    return shutil.which(probe_command[0]) and not subprocess.run(probe_command, capture_output=True).returncode


def read_manual_block(language):
    return re.search(f"(?s)```{language}\n(.*?)```", PAGE.read_text("utf-8"))[1]


def create_editor_environment(home_directory):
    xdg_directories = {f"XDG_{kind}_HOME": str(home_directory) for kind in ("CACHE", "CONFIG", "DATA", "STATE")}
    path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
    return {**os.environ, **xdg_directories, "PATH": path}


def assert_area_is_renamed(project):
    for source in (EXAMPLE / "src").iterdir():
        assert (project / "src" / source.name).read_text() == re.sub(r"\bArea\b", "Surface", source.read_text())


def assert_editor_renames_area(tmp_path, language, script, command):
    """Run `command` with the manual's `language` block and `script` in the files that it names."""
    project = shutil.copytree(EXAMPLE, tmp_path / "shapes")
    (tmp_path / f"setup.{language}").write_text(read_manual_block(language))
    (tmp_path / f"script.{language}").write_text(script)
    environment = create_editor_environment(tmp_path / "home")
    process = subprocess.run(
        shlex.split(command), cwd=project, env=environment, stdin=subprocess.DEVNULL, capture_output=True, timeout=200
    )
    assert process.returncode == 0, process.stderr.decode()
    assert_area_is_renamed(project)


def test_neovim_setup_supports_definition_and_rename(tmp_path):
    if not is_editor_available("nvim", "--clean", "--headless", "+execute has('nvim-0.11') ? 'quit' : 'cquit'"):
        pytest.skip("needs Neovim 0.11")
    command = "nvim --headless -n -u ../setup.lua src/main.adb -c 'luafile ../script.lua' -c cquit"
    assert_editor_renames_area(tmp_path, "lua", NEOVIM_SCRIPT, command)


def test_emacs_setup_supports_definition_and_rename(tmp_path):
    if not is_editor_available("emacs", "--batch", "--eval", "(require 'eglot)"):
        pytest.skip("needs Emacs with Eglot")
    assert_editor_renames_area(tmp_path, "elisp", EMACS_SCRIPT, "emacs --batch -l ../setup.elisp -l ../script.elisp")


def test_helix_setup_supports_definition_and_rename(tmp_path):
    if not is_editor_available("hx", "--version"):
        pytest.skip("needs Helix")
    pexpect = pytest.importorskip("pexpect")
    project = shutil.copytree(EXAMPLE, tmp_path / "shapes")
    # The status line shows the number of diagnostics, which tells when the server is ready.
    files = {
        "home/helix/languages.toml": read_manual_block("toml"),
        "shapes/src/ready.ads": "package Ready is X : Missing_Type; end Ready;",
    }
    write_files(tmp_path, files)
    environment = create_editor_environment(tmp_path / "home") | {"TERM": "xterm"}
    with pexpect.spawn("hx", ["src/ready.ads"], cwd=project, env=environment, timeout=100) as editor:
        editor.expect_exact("●".encode())
        editor.send(":open src/main.adb\r/Area\r")
        editor.send("gd")
        editor.expect_exact("metres")
        editor.send(" r")
        editor.expect_exact("rename-to:")
        editor.send("\x15Surface\r")  # Ctrl-U clears the prompt.
        editor.expect_exact("[+]")
        editor.send(":write-quit-all\r")
        editor.expect(pexpect.EOF)
    assert_area_is_renamed(project)
