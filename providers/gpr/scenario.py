"""The inputs of project evaluation (external values, target and runtime), and the collector of its diagnostics."""

lazy from collections.abc import Mapping

from adalyze.providers.project import ScenarioVariable


class DiagnosticCollector:
    """Collects non-fatal diagnostics, deduplicated by key."""

    def __init__(self) -> None:
        self.messages_by_key: dict[str, str] = {}
        #: The messages of the diagnostics that make the source selection ambiguous.
        self.ambiguities: list[str] = []

    def add_message(self, message: str, key: str = "", is_ambiguity: bool = False) -> None:
        if (key or message) not in self.messages_by_key:
            self.messages_by_key[key or message] = message
            if is_ambiguity:
                self.ambiguities.append(message)


class Scenario:
    def __init__(self, overrides: Mapping[str, str], environment: Mapping[str, str], target: str, runtime: str) -> None:
        self.target = target
        self.runtime = runtime
        #: The values that the External attribute of the root aggregate project sets.
        self.project_externals: dict[str, str] = {}
        self.variables: dict[str, ScenarioVariable] = {}
        #: The message for each external that has neither a value nor a default, by name.
        self.missing_externals: dict[str, str] = {}
        #: Whether `target` was specified or declared by the root project, as opposed to being the host's.
        self.has_explicit_target = False
        self._values_by_origin = (
            ("given", overrides),
            ("environment", environment),
            ("project", self.project_externals),
        )

    def find_external(self, name: str) -> tuple[str, str] | None:
        """Return the value and the origin of the external `name`, or None."""
        for origin, values in self._values_by_origin:
            # GNAT's tools treat an empty environment variable as unset.
            if name in values and (values[name] or origin != "environment"):
                return values[name], origin
        return None

    def record_variable(self, variable: ScenarioVariable) -> None:
        existing = self.variables.get(variable.name)
        if existing is None or (variable.choices and not existing.choices):
            self.variables[variable.name] = variable
