"""A file as a sequence of declarations, each identified by its tokens and not by its position."""

from hashlib import blake2b
from typing import Final, NamedTuple

from adalyze.analysis.core.model.compilation_units import get_unit_item, get_unit_name
from adalyze.syntax import fields, node_classes
from adalyze.syntax.declared_names import get_declared_names
from adalyze.syntax.kind_set import KindSet
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import Node, get_root
from adalyze.syntax.tree import Tree

# Every instantiation mentions this, because it may take a subprogram for an `is <>` default without naming it.
BOX_DEFAULT_SYMBOL: Final = "<>"

# The language refers to the declarations of these units without a name, as in X'Address.
_PREDEFINED_ROOTS: Final = ("ada", "interfaces", "standard", "system")
# These are visible only through the declaration that contains them.
_INNER_DECLARATIONS: Final = KindSet(NodeKind.PARAM_SPEC, NodeKind.COMPONENT_DECL, NodeKind.DISCRIMINANT_SPEC)
_TAGGED_DEFINITIONS: Final = KindSet(
    NodeKind.TAGGED_PRESENT, NodeKind.WITH_PRIVATE_PRESENT, NodeKind.INTERFACE_TYPE_DEF, NodeKind.PARENT_LIST
)


class Segment(NamedTuple):
    """One declaration, pragma or clause of a library package, or the text between two of them."""

    digest: str
    first_token: int
    last_token: int
    #: The symbols that are affected if the segment is. Empty if it is opaque: it may then affect any dependent.
    declared_symbols: list[str]
    #: What a change of it affects without naming: the types of which it may declare a primitive operation, or the
    #: declaration before a pragma.
    implied_symbols: list[str]


def summarize_tree(tree: Tree) -> list[Segment]:
    """Return segments that cover all tokens of `tree`. Anything but a package specification is one opaque segment."""
    segments: list[Segment] = []
    items = _get_package_items(tree)
    declared_symbols = [_collect_declared_symbols(item) if item.is_basic_decl else [] for item in items]
    file_symbols = {symbol for symbols in declared_symbols for symbol in symbols}
    type_decls = [item for item in items if item.is_base_type_decl]
    type_symbols = {decl.f_name.symbol for decl in type_decls}
    tagged_symbols = {decl.f_name.symbol for decl in type_decls if _may_be_tagged(decl)}
    package_symbol = get_unit_name(get_root(tree)).rpartition(".")[2] if items else ""
    preceding_symbols: list[str] = []
    next_token = 0
    for index, item in enumerate(items):
        first, last = item.first, item.last
        if first > next_token:
            segments.append(Segment(_compute_digest(tree, next_token, first - 1), next_token, first - 1, [], []))
        symbols = declared_symbols[index]
        implied_symbols: list[str] = []
        if item.is_basic_decl:
            preceding_symbols = symbols
            if symbols and (item.get_field(fields.SUBP_SPEC).is_present or item.is_generic_instantiation):
                candidates = type_symbols if symbols[0].startswith('"') else tagged_symbols
                implied_symbols = sorted(_collect_token_symbols(tree, first, last) & candidates)
        elif not item.is_use_clause:
            # A pragma or a clause is about what it names, or about the declaration before it, or about the package.
            named_symbols = _collect_token_symbols(tree, first, last)
            implied_symbols = preceding_symbols
            if package_symbol not in named_symbols and not named_symbols.isdisjoint(file_symbols):
                symbols = sorted(named_symbols & file_symbols) + preceding_symbols
        segments.append(Segment(_compute_digest(tree, first, last), first, last, symbols, implied_symbols))
        next_token = last + 1
    last = tree.tokens.token_count - 1
    segments.append(Segment(_compute_digest(tree, next_token, last), next_token, last, [], []))
    return segments


def _get_package_items(tree: Tree) -> list[Node]:
    root = get_root(tree)
    if root.kind != NodeKind.COMPILATION_UNIT or tree.diagnostics:
        return []
    package = get_unit_item(root)
    package = package.f_package_decl if package.kind == NodeKind.GENERIC_PACKAGE_DECL else package
    if not package.is_base_package_decl or get_unit_name(root).partition(".")[0] in _PREDEFINED_ROOTS:
        return []
    visible_items = package.f_public_part.f_decls.children
    if not any(item.is_basic_decl for item in visible_items):
        return []  # Whether the visible part is empty matters to clients that name nothing in it.
    return visible_items + package.f_private_part.f_decls.children


def _collect_declared_symbols(decl: Node) -> list[str]:
    names = get_declared_names(decl)
    for inner_decl in decl.find_descendants(node_classes.BASIC_DECL):
        if inner_decl.kind not in _INNER_DECLARATIONS:
            names += get_declared_names(inner_decl)
    symbols = list(dict.fromkeys([name.symbol for name in names]))
    return [*symbols, '"/="'] if '"="' in symbols else symbols


def _may_be_tagged(decl: Node) -> bool:
    """A subtype may name a tagged type."""
    return (
        decl.kind == NodeKind.SUBTYPE_DECL
        or decl.get_field(fields.TYPE_DEF).get_field(fields.RECORD_EXTENSION).is_present
        or any(node.first <= node.last for node in decl.find_descendants(_TAGGED_DEFINITIONS))
    )


def _compute_digest(tree: Tree, first_token: int, last_token: int) -> str:
    tokens = tree.tokens
    text = "\0".join([tokens.get_spelling(token) for token in range(first_token, last_token + 1)])
    return blake2b(text.encode("utf-8", "surrogatepass"), digest_size=12).hexdigest()


def _collect_token_symbols(tree: Tree, first_token: int, last_token: int) -> set[str]:
    return {tree.tokens.get_symbol(token) for token in range(first_token, last_token + 1)}


def find_mentioning_tokens(tree: Tree, symbols: set[str]) -> list[int]:
    """Return the index of each token of `tree` that names one of `symbols`, in ascending order."""
    tokens = tree.tokens.find_tokens_of_symbols(symbols)
    if any(symbol.startswith('"') for symbol in symbols):
        operators = get_root(tree).find_descendants(node_classes.OP)
        tokens += [operator.first for operator in operators if operator.symbol in symbols]
    if BOX_DEFAULT_SYMBOL in symbols:
        tokens += [node.first for node in get_root(tree).find_descendants(node_classes.GENERIC_INSTANTIATION)]
    return sorted(tokens)


def collect_box_symbols(tree: Tree) -> list[str]:
    """Return the symbol of each formal subprogram of `tree` that has an `is <>` default."""
    formals = get_root(tree).find_descendants(node_classes.FORMAL_SUBP_DECL)
    return [
        formal.f_subp_spec.f_subp_name.symbol for formal in formals if formal.f_default_expr.kind == NodeKind.BOX_EXPR
    ]
