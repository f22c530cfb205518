"""A temporary directory in which the checkout has the layout of the installed package, for static analysers."""

import tempfile
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


@contextmanager
def link_installed_layout() -> Iterator[Path]:
    """Yield a directory that holds `adalyze`, made of symbolic links to the checkout."""
    directories = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"]["package-dir"]
    with tempfile.TemporaryDirectory() as layout_directory:
        package = Path(layout_directory, "adalyze")
        package.mkdir()
        for entry in [*(ROOT / directories.pop("adalyze")).iterdir(), *map(ROOT.joinpath, directories.values())]:
            (package / entry.name).symlink_to(entry)
        yield Path(layout_directory)
