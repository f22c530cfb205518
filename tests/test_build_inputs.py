import subprocess
import sys

import pytest
from contexts import ROOT


def test_generated_files_match_their_sources():
    pytest.importorskip("ruff")
    result = subprocess.run(
        [sys.executable, ROOT / "scripts" / "generate.py", "--check"], capture_output=True, text=True
    )
    assert (result.returncode, result.stdout + result.stderr) == (0, "")


def test_compiled_modules_exist_and_have_no_lazy_import():
    """mypyc imports eagerly, which turns a harmless lazy cycle into an error that only the wheel shows."""
    patterns = [line for line in (ROOT / "compiled-modules.txt").read_text().splitlines() if line[:1].isalpha()]
    assert [pattern for pattern in patterns if not list(ROOT.glob(pattern))] == []
    modules = [module for pattern in patterns for module in ROOT.glob(pattern)]
    assert [module.name for module in modules if "\nlazy " in module.read_text(encoding="utf-8")] == []
