"""`GPROptions`: the options of a project, given as gprbuild's switches."""

from enum import IntEnum

from adalyze.lexer.errors import ProjectError


class UsageError(ProjectError):
    """The switches of a GPROptions are used incorrectly."""


class GPROptions:
    """A set of project loading switches, which `GPRProject` accepts in place of a project file."""

    class Option(IntEnum):
        """A switch of gprbuild. Those that concern only its knowledge base or its build artifacts have no effect."""

        AP = 0
        AUTOCONF = 1
        CONFIG = 2
        DB = 3
        DB_MINUS = 4
        IMPLICIT_WITH = 5
        RESOLVE_LINKS = 6
        NO_PROJECT = 7
        P = 8
        PRINT_GPR_REGISTRY = 9
        RELOCATE_BUILD_TREE = 10
        ROOT_DIR = 11
        RTS = 12
        SRC_SUBDIRS = 13
        SUBDIRS = 14
        TARGET = 15
        X = 16

    def __init__(self) -> None:
        #: The values of P, CONFIG, TARGET and of RTS for Ada.
        self.values: dict[GPROptions.Option, str] = {}
        self.scenario_vars: dict[str, str] = {}
        self.project_path: list[str] = []

    def add_switch(self, switch: GPROptions.Option, param: str = "", index: str = "", override: bool = False) -> None:
        """Add `switch` with the argument `param`. Raises UsageError.

        `index` is the language of RTS. `override` allows replacing the project file.
        """
        option = self.Option
        switch = option(switch)
        if switch in (option.IMPLICIT_WITH, option.NO_PROJECT, option.SRC_SUBDIRS):
            raise UsageError(f"switch {switch.name} is not supported")
        if switch == option.X:
            name, separator, value = param.partition("=")
            if not (name and separator):
                raise UsageError(f'switch X needs NAME=VALUE, not "{param}"')
            self.scenario_vars[name] = value
        elif switch == option.AP:
            self.project_path.append(param)
        elif switch in (option.P, option.CONFIG, option.TARGET) or (
            switch == option.RTS and index.lower() in ("", "ada")
        ):
            if switch == option.P and switch in self.values and not override:
                raise UsageError(f'switch {switch.name} is already set to "{self.values[switch]}"')
            self.values[switch] = param
