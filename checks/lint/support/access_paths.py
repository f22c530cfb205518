"""The object that a name denotes, as a declared object and a sequence of selections."""

from enum import Enum
from typing import Final, NamedTuple

from adalyze.analysis.queries.model import InterpretationKind
from adalyze.checks.lint.support.expressions import find_call_kind, get_actuals
from adalyze.checks.lint.support.names import get_symbol
from adalyze.checks.lint.support.nesting import find_declarative_part
from adalyze.syntax import nodes as ada

OBJECT_DECLARATIONS: Final = (
    ada.ObjectDecl,
    ada.ParamSpec,
    ada.ComponentDecl,
    ada.DiscriminantSpec,
    ada.ForLoopVarDecl,
    ada.EntryIndexSpec,
)


class Step(Enum):
    DEREFERENCE = "all"


class AccessPath(NamedTuple):
    """`root` is a declared object. Each step is a component name, an indexing or slice, or a dereference."""

    root: ada.DefiningName
    steps: tuple[str | ada.CallExpr | Step, ...]

    @property
    def is_part_of_root(self) -> bool:
        return Step.DEREFERENCE not in self.steps


def find_access_path(expression: ada.AdaNode | None) -> AccessPath | None:
    """Return the path of the object that `expression` denotes, through renamings and conversions.

    Return None for a value, for the result of a call and its parts, and for a name that does not resolve.
    """
    steps: list[str | ada.CallExpr | Step] = []
    visited_renamings = set()
    while True:
        match expression:
            case ada.ParenExpr(f_expr=operand) | ada.QualExpr(f_suffix=operand):
                expression = operand
            case ada.ExplicitDeref(f_prefix=prefix):
                steps.append(Step.DEREFERENCE)
                expression = prefix
            case ada.CallExpr(f_name=prefix):
                kind = find_call_kind(expression)
                if kind == InterpretationKind.CONVERSION and (actuals := get_actuals(expression)):
                    expression = actuals[0]
                elif kind in (InterpretationKind.INDEX, InterpretationKind.SLICE):
                    steps += [expression, *_get_implicit_dereference(prefix)]
                    expression = prefix
                else:
                    return None
            case ada.Identifier() | ada.DottedName():
                definition = expression.p_referenced_defining_name()
                decl = definition.p_basic_decl if definition else None
                if definition is None or not isinstance(decl, OBJECT_DECLARATIONS) or decl in visited_renamings:
                    return None
                if isinstance(expression, ada.DottedName) and _is_record_component(decl):
                    steps += [get_symbol(expression), *_get_implicit_dereference(expression.f_prefix)]
                    expression = expression.f_prefix
                elif isinstance(decl, ada.ObjectDecl) and decl.f_renaming_clause:
                    visited_renamings.add(decl)
                    expression = decl.f_renaming_clause.f_renamed_object
                else:
                    return AccessPath(definition, tuple(reversed(steps)))
            case _:
                return None


def _is_record_component(decl: ada.BasicDecl) -> bool:
    """Return whether `decl` is a discriminant or a component, other than a component of a protected unit."""
    return isinstance(decl, (ada.ComponentDecl, ada.DiscriminantSpec)) and find_declarative_part(decl) is None


def _get_implicit_dereference(prefix: ada.Name) -> list[Step]:
    subtype = prefix.p_expression_type
    return [Step.DEREFERENCE] if subtype and subtype.p_is_access_type() else []
