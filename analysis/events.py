"""Callbacks that a context invokes when it loads units."""

lazy from adalyze.analysis.context import AnalysisContext
lazy from adalyze.analysis.unit import AnalysisUnit


class EventHandler:
    """Subclass this to be notified when a context loads units. An exception in a callback propagates to the caller."""

    def unit_requested_callback(
        self, context: AnalysisContext, name: str, from_unit: AnalysisUnit, found: bool, is_not_found_error: bool
    ) -> None:
        """Called when the analysis of `from_unit` requests a unit, possibly more than once for the same unit.

        `name` is the unit's file, or its expected path. `is_not_found_error` is true if legal code requires the unit.
        """

    def unit_parsed_callback(self, context: AnalysisContext, unit: AnalysisUnit, reparsed: bool) -> None:
        """Called after each parse. `reparsed` is true if `unit` had been parsed before."""
