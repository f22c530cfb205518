"""The internal diagnostic type."""

from adalyze.analysis.core.model.diagnostics import Cause, DiagnosticCode, SemanticDiagnostic, SuggestedEdit
from adalyze.analysis.core.scopes.containers import describe_distinct_types

__all__ = ["Cause", "DiagnosticCode", "SemanticDiagnostic", "SuggestedEdit", "describe_distinct_types"]
