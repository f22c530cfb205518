"""Run import-linter on the contracts of .importlinter."""

import subprocess
import sys

from installed_layout import ROOT, link_installed_layout

if __name__ == "__main__":
    with link_installed_layout() as directory:
        program = "from importlinter.cli import lint_imports_command; lint_imports_command()"
        options = [ROOT / ".importlinter", "--no-cache", "--no-logo"]
        sys.exit(subprocess.call([sys.executable, "-c", program, *options], cwd=directory))
