"""The names and descriptions of the built-in rules."""

from typing import Final

from adalyze.analysis.queries.diagnostics import DiagnosticCode

RULE_FAILURE: Final = "rule-failure"
UNUSED_SUPPRESSION: Final = "unused-suppression"

ERRORS: Final[dict[str, str]] = {
    DiagnosticCode.SYNTAX: "The source has a syntax error, or cannot be read.",
    DiagnosticCode.UNDECLARED: "A name is not declared, or is not visible.",
    DiagnosticCode.MISSING_UNIT: "No source file contains a required unit.",
    DiagnosticCode.NO_COMPONENT: "A type has no such component, discriminant or operation.",
    DiagnosticCode.NO_MATCH: "No subprogram or operator matches the arguments.",
    DiagnosticCode.AMBIGUOUS: "A name or call has several interpretations.",
    DiagnosticCode.TYPE_MISMATCH: "An expression does not have the expected type.",
    DiagnosticCode.WRONG_KIND: "A name does not denote the expected kind of entity.",
    DiagnosticCode.WRONG_END_NAME: "The name after `end` is wrong or missing.",
    DiagnosticCode.DUPLICATE: "A name is declared twice in one region, or associated twice in one call or aggregate.",
    DiagnosticCode.COMPLETION: "A body is missing, has no declaration, or does not conform to its declaration.",
    DiagnosticCode.EXIT: "An exit statement is outside its loop, or would leave a body.",
    DiagnosticCode.JUMP: "A goto or return statement makes an illegal transfer of control.",
    DiagnosticCode.NOT_VARIABLE: "A constant, loop parameter or `in` parameter is modified.",
    DiagnosticCode.CYCLE: "Types derive from each other, or units depend on each other.",
    DiagnosticCode.OVERRIDING: "An overriding indicator is incorrect.",
    DiagnosticCode.RENAMING: "A renaming is illegal for the renamed entity.",
    DiagnosticCode.CHOICES: "The choices of a case overlap, do not cover every value, or are not static.",
    DiagnosticCode.LIBRARY_UNIT: "A with clause, child unit or subunit violates a library unit rule.",
}
WARNINGS: Final[dict[str, str]] = {
    DiagnosticCode.UNUSED_WITH: "A with clause is not required.",
    DiagnosticCode.UNUSED_USE: "A use clause is not required.",
    DiagnosticCode.UNUSED_DECLARATION: "A declaration in a body is never referenced.",
    DiagnosticCode.UNUSED_PARAMETER: "A subprogram body does not refer to one of its parameters.",
    DiagnosticCode.HIDING: "A declaration hides an outer declaration.",
}
# The findings about the check itself.
META_RULES: Final = {
    RULE_FAILURE: "A rule could not check a node of a file that has no errors.",
    UNUSED_SUPPRESSION: "An `adalyze: ignore` comment or a GNATcheck exemption suppresses nothing, or names no rule.",
}
DESCRIPTIONS: Final = {**ERRORS, **WARNINGS, **META_RULES}
DEFAULT_RULES: Final = frozenset(DESCRIPTIONS) - {DiagnosticCode.HIDING, UNUSED_SUPPRESSION}

# The groups that have no optional rule, and so need no import.
CORE_GROUPS: Final = {"errors": frozenset(ERRORS), "warnings": frozenset(WARNINGS)}
# The members of the groups that have optional rules too.
MIXED_GROUPS: Final = {"all": frozenset(DESCRIPTIONS), "recommended": DEFAULT_RULES | {UNUSED_SUPPRESSION}}
