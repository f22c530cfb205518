"""The defining identifiers of a unit, and the kinds of entity that naming conventions distinguish."""

from collections.abc import Callable, Iterator
from typing import cast

from adalyze.checks.lint.support.declarations import resolve_renamings
from adalyze.syntax import nodes as ada
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.wrapping import unwrap, wrap


def iter_defining_names(unit: ada.AdaNode, is_candidate: Callable[[str], bool]) -> Iterator[ada.DefiningName]:
    """Yield the defining names in `unit` whose identifier satisfies `is_candidate`. Operators and characters do not."""
    root = unwrap(unit)
    tokens = root.tree.tokens
    for name in root.find_descendants(NodeKind.DEFINING_NAME):
        spelling = tokens.get_spelling(name.last)
        if is_candidate(spelling) and spelling[:1].isalpha():
            yield cast("ada.DefiningName", wrap(name))


def get_spelling(name: ada.DefiningName) -> str:
    """Return the identifier that `name` declares, without the names of parent units."""
    return name.token_end.text


def classify_name(name: ada.DefiningName) -> str:
    """Return "type", "enum", "constant" or "exception" for a name of that kind of entity; otherwise "others".

    A renaming has the kind of what it renames. A generic formal object is not a constant.
    """
    match name.p_basic_decl:
        case ada.SingleTaskTypeDecl():
            return "others"
        case ada.BaseTypeDecl():
            return "type"
        case ada.TaskBody() | ada.ProtectedBody() | ada.TaskBodyStub() | ada.ProtectedBodyStub() as body:
            decl = body.p_canonical_part()
            return (
                "type"
                if isinstance(decl, ada.BaseTypeDecl) and not isinstance(decl, ada.SingleTaskTypeDecl)
                else "others"
            )
        case ada.EnumLiteralDecl():
            return "enum"
        case ada.SubpRenamingDecl(f_renames=clause):
            renamed = resolve_renamings(clause.f_renamed_object)
            return "enum" if renamed and isinstance(renamed.p_basic_decl, ada.EnumLiteralDecl) else "others"
        case ada.NumberDecl() | ada.ObjectDecl(f_has_constant=ada.ConstantPresent()):
            return "constant"
        case ada.ObjectDecl(f_renaming_clause=ada.RenamingClause(), p_is_constant_object=True):
            return "constant"
        case ada.ExceptionDecl():
            return "exception"
    return "others"
