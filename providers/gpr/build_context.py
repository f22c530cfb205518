"""The inputs that a package manager or a workspace adds to the loading of a project tree."""

from typing import NamedTuple
lazy from collections.abc import Mapping, Sequence

from adalyze.lexer.errors import InvalidProject


class BuildContext(NamedTuple):
    """What surrounds a project tree, apart from its options and environment variables."""

    #: The text of the project files and sources that a build would generate, by path.
    generated_files: Mapping[str, str] = frozendict()
    #: The project files of the workspace, by lower-case file name. They precede those installed with the compiler.
    workspace_projects: Mapping[str, str] = frozendict()
    #: Searched for GNAT before PATH.
    compiler_directories: tuple[str, ...] = ()
    #: The projects under these directories are read-only.
    fetched_directories: tuple[str, ...] = ()
    #: They are reported together, and a missing project of the same name is not reported again.
    unfetched_crates: tuple[str, ...] = ()
    #: The oldest major version of GNAT that the crates accept.
    minimum_gnat_version: int = 0
    #: The alire.toml of the root crate.
    manifest_path: str = ""
    errors: tuple[str, ...] = ()
    input_paths: tuple[str, ...] = ()


class InvalidCrate(InvalidProject):
    """A project of the crate at `manifest_path` has the errors `reason`, which `unfetched_crates` may have caused."""

    def __init__(self, reason: str, manifest_path: str, unfetched_crates: Sequence[str]) -> None:
        super().__init__(reason, manifest_path, unfetched_crates)
        self.reason, self.manifest_path, self.unfetched_crates = reason, manifest_path, unfetched_crates

    def __str__(self) -> str:
        return "\n".join([self.reason, *format_unfetched_crates(self.manifest_path, self.unfetched_crates)])


def get_missing_project_key(name: str) -> str:
    """Return the diagnostic key of the missing project whose lower-case file name without suffix is `name`."""
    return f"project {name}"


def format_unfetched_crates(path: str, names: Sequence[str]) -> list[str]:
    """Return the message, if any, that reports the crates `names` for the manifest or the workspace at `path`."""
    if not names:
        return []
    subject = f"crate {names[0]} is" if len(names) == 1 else f"crates {', '.join(names)} are"
    return [
        f'{path}: {subject} not fetched: run "alr build" in the crate that depends on {"them" if names[1:] else "it"}'
    ]
