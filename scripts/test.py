"""Install the checkout in a virtual environment under build/, and run pytest with the command-line arguments."""

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV_DIRECTORY = ROOT / "build" / "test-environment"
PYTHON = VENV_DIRECTORY / ("Scripts" if os.name == "nt" else "bin") / "python"

if __name__ == "__main__":
    if not VENV_DIRECTORY.exists():
        venv.create(VENV_DIRECTORY, with_pip=True)
    subprocess.check_call([PYTHON, "-m", "pip", "install", "--quiet", "--editable", ".[test]"], cwd=ROOT)
    sys.exit(subprocess.call([PYTHON, "-m", "pytest", "--numprocesses=auto", *sys.argv[1:]], cwd=ROOT))
