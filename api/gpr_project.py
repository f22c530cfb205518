"""`GPRProject`, extended with `create_context`."""

from adalyze.analysis.context import AnalysisContext
from adalyze.analysis.events import EventHandler
from adalyze.providers.gpr import project as gpr


class GPRProject(gpr.GPRProject):
    __doc__ = gpr.GPRProject.__doc__

    def create_context(
        self,
        project: str | None = None,
        event_handler: EventHandler | None = None,
        with_trivia: bool = True,
        tab_stop: int = 8,
        *,
        charset: str | None = None,
    ) -> AnalysisContext:
        """A context for the project tree or the subproject `project`.

        It uses the project's preprocessing and configuration pragmas, and its charset unless `charset` is given.
        """
        return AnalysisContext(
            charset or None, None, self.create_unit_provider(project), event_handler, with_trivia, tab_stop
        )
