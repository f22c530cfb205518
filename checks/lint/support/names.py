"""The spelling of names, and their comparison with the qualified names in rule parameters."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache

from adalyze.analysis.context import get_standard_unit
from adalyze.analysis.queries import aspect_items
from adalyze.analysis.queries.entry import get_node_program, get_tree_tables
from adalyze.analysis.queries.generics import get_tables
from adalyze.analysis.queries.model import SemanticTables
from adalyze.syntax import nodes as ada
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import find_nodes_with_symbol
from adalyze.syntax.token import Token, get_token_tree
from adalyze.syntax.wrapping import get_rebindings, unwrap, wrap


def get_symbol(node: ada.AdaNode | None) -> str:
    """Return the last identifier of a simple, dotted or defining name in lower case, or an operator in quotes."""
    return "" if node is None else unwrap(node).symbol


def get_aspect_name(item: ada.AspectAssoc | ada.AspectClause | ada.PragmaNode) -> str:
    """Return the lower-case name of the aspect that `item` specifies, such as "pre'class"."""
    return aspect_items.get_aspect_name(unwrap(item))


def get_view_tables(node: ada.AdaNode) -> SemanticTables:
    """Return the tables for queries about `node`, in the instance through which it is seen."""
    internal_node, rebindings = unwrap(node), get_rebindings(node)
    if rebindings is None:
        return get_tree_tables(internal_node)
    return get_tables(get_node_program(internal_node), internal_node, rebindings)


def get_token_key(node: ada.AdaNode) -> tuple[str, ...]:
    """Return the tokens of `node`, in lower case except for character and string literals."""
    internal_node = unwrap(node)
    spellings = map(internal_node.tree.tokens.get_spelling, range(internal_node.first, internal_node.last + 1))
    return tuple([text if text.endswith(('"', "'")) else text.lower() for text in spellings])


def count_tokens(node: ada.AdaNode) -> int:
    internal_node = unwrap(node)
    return internal_node.last - internal_node.first + 1


def have_same_tokens(left: ada.AdaNode, right: ada.AdaNode) -> bool:
    """Return whether `left` and `right` differ only in layout, comments and letter case."""
    return count_tokens(left) == count_tokens(right) and (
        left.text == right.text or get_token_key(left) == get_token_key(right)
    )


def find_identifiers(root: ada.AdaNode, symbol: str) -> list[ada.Identifier]:
    """Return the identifiers under `root` that are spelled `symbol`, which is in lower case."""
    node = unwrap(root)
    if root.parent is None:
        matches = find_nodes_with_symbol(node.tree, symbol)
    else:
        matches = [match for match in node.find_descendants(NodeKind.IDENTIFIER) if match.symbol == symbol]
    wrapped_matches = (wrap(match, get_rebindings(root)) for match in matches)
    return [match for match in wrapped_matches if isinstance(match, ada.Identifier)]


def find_references(root: ada.AdaNode, definition: ada.DefiningName) -> list[ada.Identifier]:
    """Return the identifiers under `root` that denote `definition`, without its own defining names."""
    first_part = definition.p_canonical_part()
    return [
        identifier
        for identifier in find_identifiers(root, get_symbol(definition))
        if not isinstance(identifier.parent, ada.DefiningName) and identifier.p_xref() == first_part
    ]


def get_full_name(identifier: ada.Name) -> ada.Name:
    """Return the dotted name of which `identifier` is the selector, or else `identifier`."""
    parent = identifier.parent
    return parent if isinstance(parent, ada.DottedName) and parent.f_suffix is identifier else identifier


def get_qualified_names(definition: ada.DefiningName) -> set[str]:
    """Return the lower-case qualified name of `definition` and, in an instance, its name in the generic unit."""
    definitions = [definition, definition.p_get_uninstantiated_node]
    if isinstance(decl := definition.p_basic_decl, ada.GenericSubpInstantiation):
        definitions += [name.p_get_uninstantiated_node for name in decl.p_designated_generic_decl.p_defining_names]
    return {name.p_canonical_fully_qualified_name for name in definitions if isinstance(name, ada.DefiningName)}


@lru_cache(maxsize=256)
def fold_names(names: tuple[str, ...]) -> frozenset[str]:
    """Return `names`, the value of a rule parameter, as a set in lower case."""
    return frozenset(name.strip().lower() for name in names)


def denotes_any(name: ada.Name, qualified_names: tuple[str, ...]) -> bool:
    """Return whether `name` denotes one of `qualified_names`. Renamings are not followed."""
    definition = name.p_referenced_defining_name()
    return definition is not None and not fold_names(qualified_names).isdisjoint(get_qualified_names(definition))


def iter_listed_calls(root: ada.AdaNode, qualified_names: tuple[str, ...]) -> Iterator[ada.Identifier]:
    """Yield the identifier of each call under `root` to a subprogram in `qualified_names`."""
    for symbol in sorted({name.rpartition(".")[2] for name in fold_names(qualified_names)}):
        for identifier in find_identifiers(root, symbol):
            if denotes_any(identifier, qualified_names) and identifier.p_is_call and identifier.p_resolve_names:
                yield identifier


def is_in_standard(decl: ada.AdaNode | None) -> bool:
    """Return whether `decl` is in package Standard."""
    return decl is not None and decl.unit is get_standard_unit(decl.unit.context)


def is_predefined(decl: ada.AdaNode) -> bool:
    """Return whether `decl` is in package Standard or in the hierarchies Ada, System and Interfaces (RM A)."""
    unit = decl.p_enclosing_compilation_unit
    root_name = unit.p_syntactic_fully_qualified_name[:1] if unit else []
    return is_in_standard(decl) or root_name in (["ada"], ["system"], ["interfaces"])


def iter_duplicates[Node: ada.AdaNode](nodes: Sequence[Node]) -> Iterator[tuple[Node, Node]]:
    """Yield each of `nodes` that a later one repeats token for token, with the first such repetition."""
    size_counts = Counter(map(count_tokens, nodes))
    latest_nodes: dict[tuple[str, ...], Node] = {}
    for node in nodes:
        if size_counts[count_tokens(node)] > 1:
            key = get_token_key(node)
            if key in latest_nodes:
                yield latest_nodes[key], node
            latest_nodes[key] = node


def get_previous_token(token: Token) -> Token:
    """Return the token before `token`, skipping trivia. The first token of a file is its own predecessor."""
    return Token(get_token_tree(token), max(token.index - 1, 0), False)


def count_spanned_lines(node: ada.AdaNode) -> int:
    """Return the number of lines from the first token of `node` to its last."""
    internal_node = unwrap(node)
    tokens = internal_node.tree.tokens
    first_line, last_line = (
        tokens.get_line_column(tokens.starts[index])[0]
        for index in (internal_node.first, max(internal_node.first, internal_node.last))
    )
    return last_line - first_line + 1
