"""Compare adalyze's view of Alire crates with what the installed `alr` produces, offline.

The script creates a crate with a pinned dependency and a dependency from a local index. It compares the configuration
that adalyze generates in memory with the files that `alr build` writes, and checks that the fetched crate is found.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from adalyze.providers.gpr.project import GPRProject
from adalyze.providers.loading import load_project

METADATA = 'description = "Test"\nversion = "1.0.0"\nmaintainers = ["a@example.com"]\nmaintainers-logins = ["a"]\n'
VARIABLES = """
[configuration.variables]
Size = { type = "Integer", first = 1, last = 99, default = 4 }
Count = { type = "Integer", default = -3 }
Mode = { type = "Enum", values = ["Fast", "Small"], default = "Fast" }
Flag = { type = "Boolean", default = true }
Ratio = { type = "Real", first = 0.0, last = 2.5, default = 0.5 }
Label = { type = "String", default = "x" }
"""
DEPENDENCIES = """
[[depends-on]]
pinned = "*"
fetched = "^1"
[[pins]]
pinned = { path = "../pinned" }
[configuration.values]
pinned.Size = 7
pinned.Mode = "Small"
[build-profiles]
pinned = "validation"
"""


def create_crate(directory: Path, manifest: str) -> None:
    name = directory.name
    (directory / "src").mkdir(parents=True)
    (directory / "alire.toml").write_text(f'name = "{name}"\n{METADATA}{manifest}')
    (directory / "src" / f"{name}.ads").write_text(f"package {name} is end {name};\n")
    (directory / f"{name}.gpr").write_text(
        f'with "config/{name}_config.gpr";\n'
        f'project {name} is for Source_Dirs use ("src", "config"); for Object_Dir use "obj"; end {name};\n'
    )


def run_command(directory: Path, *command: str) -> str:
    return subprocess.run(command, cwd=directory, check=True, stdout=subprocess.PIPE, text=True, timeout=120).stdout


def create_index(root: Path) -> None:
    """Register an index with the crate "fetched", whose origin is a local repository."""
    repository = root / "fetched"
    create_crate(repository, "")
    git = ("git", "-c", "user.name=Test", "-c", "user.email=a@example.com")
    for arguments in (("init", "-q"), ("add", "."), ("commit", "-qm", "Initial")):
        run_command(repository, *git, *arguments)
    commit = run_command(repository, "git", "rev-parse", "HEAD").strip()
    entry = root / "index" / "index" / "fe" / "fetched" / "fetched-1.0.0.toml"
    entry.parent.mkdir(parents=True)
    entry.write_text(f'name = "fetched"\n{METADATA}[origin]\nurl = "git+file://{repository}"\ncommit = "{commit}"\n')
    (root / "index" / "index" / "index.toml").write_text('version = "1.2.1"\n')
    settings = root / "settings"
    settings.mkdir()
    for name in ("config.toml", "settings.toml"):
        (settings / name).write_text("[toolchain]\nassistant = false\n[index]\nauto_community = false\n")
    run_command(root, "alr", "-n", "index", f"--add={root / 'index'}", "--name=local")


def collect_declarations(text: str) -> set[str]:
    """Return the lines of a configuration file, without spaces, pragmas, comments and the version-specific switches."""
    lines = ("".join(line.split()) for line in text.splitlines())
    return {line for line in lines if line.endswith(";") and not line.startswith(("pragma", "Ada_Compiler", ");"))}


def main() -> int:
    with tempfile.TemporaryDirectory() as temporary_directory:
        root = Path(temporary_directory)
        os.environ["ALR_CONFIG"] = os.environ["ALIRE_SETTINGS_DIR"] = str(root / "settings")
        create_index(root)
        create_crate(root / "pinned", VARIABLES)
        create_crate(root / "app", DEPENDENCIES)
        fresh_project = load_project(root / "app")
        assert isinstance(fresh_project, GPRProject)
        run_command(root / "app", "alr", "-n", "build")
        outcomes = {"the fresh clone names the unfetched crate": list(fresh_project.unfetched_crates) == ["fetched"]}
        for path, text in fresh_project.build_context.generated_files.items():
            differences = collect_declarations(text) ^ collect_declarations(Path(path).read_text())
            outcomes[f"{Path(path).name} {' '.join(sorted(differences))}"] = not differences
        project = load_project(root / "app")
        provider = project.create_unit_provider()
        fetched_files = [file for file in provider.source_files() if file.endswith("fetched.ads")]
        outcomes["the built crate has no errors"] = not project.errors
        outcomes["the fetched crate is found, and is read-only"] = list(map(provider.is_read_only, fetched_files)) == [
            True
        ]
    for description, has_passed in outcomes.items():
        print("pass" if has_passed else "FAIL", description)
    return int(not all(outcomes.values()))


if __name__ == "__main__":
    sys.exit(main())
