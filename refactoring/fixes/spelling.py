"""Give every identifier the letter case of its declaration."""

from adalyze.refactoring.fixes.common import can_encode, find_declaration, get_simple_name
from adalyze.rewriting.change import Change
from adalyze.rewriting.errors import OnSkip, Reason, create_reason, ignore
from adalyze.rewriting.scopes import Scope, get_scope_roots
from adalyze.rewriting.text_edits import TextEdit
from adalyze.rewriting.verification.bulk import create_safe_change
from adalyze.syntax import nodes
from adalyze.syntax.ada_node import AdaNode
from adalyze.syntax.wrapping import unwrap


def spell_as_declared(scope: Scope, *, on_skip: OnSkip = ignore) -> Change:
    """Give each identifier in `scope` the letter case of its first declaration.

    This covers references, end labels, bodies and full views. Attributes, pragmas, aspects and unresolved names are
    unchanged.
    """
    roots = get_scope_roots(scope)
    if not roots:
        return Change()
    context = roots[0].unit.context
    spellings: dict[AdaNode, str] = {}
    rejected: list[Reason] = []
    for root in roots:
        for name in root.findall(nodes.Identifier):
            declaration = find_declaration(name)
            spelling = name.text if declaration is None else get_simple_name(declaration).text
            # The texts differ in more than case with brackets notation, or if the preprocessor substitutes a symbol.
            if spelling == name.text or spelling.lower() != name.text.lower():
                continue
            if can_encode(name.unit, spelling):
                spellings[name] = spelling
            else:
                rejected.append(create_reason(name, f"the file's encoding cannot represent {spelling}"))

    def create_change(names: list[AdaNode]) -> Change:
        edits: dict[str, list[TextEdit]] = {}
        for name in names:
            edits.setdefault(name.unit.filename, []).append(TextEdit(*unwrap(name).span, spellings[name]))
        return Change.from_edits(context, edits)

    items = {name: [unwrap(name)] for name in spellings}
    return create_safe_change(context, items, create_change, on_skip, rejected=rejected)
