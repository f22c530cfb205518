"""Run `mypy --strict` on the package."""

import subprocess
import sys

from installed_layout import ROOT, link_installed_layout

if __name__ == "__main__":
    with link_installed_layout() as directory:
        options = ["--config-file", ROOT / "pyproject.toml", "--cache-dir", ROOT / "build" / "mypy"]
        sys.exit(subprocess.call([sys.executable, "-m", "mypy", *options, "-p", "adalyze"], cwd=directory))
