"""The data classes and kinds that queries take and return."""

from adalyze.analysis.core.model import type_kinds
from adalyze.analysis.core.model.compilation_units import (
    find_enclosing_unit,
    get_compilation_units,
    get_dotted_symbol,
    get_name_parts,
    get_unit_item,
    get_unit_name,
    is_body_unit,
)
from adalyze.analysis.core.model.diagnostics import DiagnosticCode, SemanticDiagnostic
from adalyze.analysis.core.model.entities import Builtin, Entity, Inherited, Profile, Type
from adalyze.analysis.core.model.entity_kinds import EntityKind
from adalyze.analysis.core.model.interpretations import Interpretation, InterpretationKind
from adalyze.analysis.core.model.placeholder_types import (
    PROCEDURE_CALL,
    UNIVERSAL_ACCESS,
    UNIVERSAL_FIXED,
    UNIVERSAL_INTEGER,
    UNIVERSAL_REAL,
    UNKNOWN_TYPE,
)
from adalyze.analysis.core.model.program import Program
from adalyze.analysis.core.model.regions import (
    END_POSITION,
    NO_POSITION,
    NULL_SCOPE,
    UNREACHABLE_POSITION,
    LookupContext,
    Scope,
    UnitContext,
    UseClause,
    UseKind,
)
from adalyze.analysis.core.model.standard_text import generate_standard_text
from adalyze.analysis.core.model.tables import SemanticTables
from adalyze.analysis.core.model.type_kinds import TypeKind

__all__ = [
    "Builtin",
    "DiagnosticCode",
    "END_POSITION",
    "Entity",
    "EntityKind",
    "Inherited",
    "Interpretation",
    "InterpretationKind",
    "LookupContext",
    "NO_POSITION",
    "NULL_SCOPE",
    "PROCEDURE_CALL",
    "Profile",
    "Program",
    "Scope",
    "SemanticDiagnostic",
    "SemanticTables",
    "Type",
    "TypeKind",
    "UNIVERSAL_ACCESS",
    "UNIVERSAL_FIXED",
    "UNIVERSAL_INTEGER",
    "UNIVERSAL_REAL",
    "UNKNOWN_TYPE",
    "UNREACHABLE_POSITION",
    "UnitContext",
    "UseClause",
    "UseKind",
    "find_enclosing_unit",
    "generate_standard_text",
    "get_compilation_units",
    "get_dotted_symbol",
    "get_name_parts",
    "get_unit_item",
    "get_unit_name",
    "is_body_unit",
    "type_kinds",
]
