"""Lexical properties of names and keywords."""

from adalyze.analysis.properties import declarations
from adalyze.analysis.properties.registry import node_method, node_property
from adalyze.analysis.queries.model import get_name_parts
from adalyze.analysis.queries.resolution import find_defining_name
from adalyze.lexer.errors import PropertyEvaluationError
from adalyze.lexer.symbols import get_identifier_symbol
from adalyze.lexer.token_kinds import RESERVED_WORDS
from adalyze.syntax.forwarding import VerbatimPropertyError
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.nodes import BasePackageDecl, DefiningName, Name, SyntheticIdentifier
from adalyze.syntax.token import Token
from adalyze.syntax.wrapping import unwrap
lazy from adalyze.syntax import nodes as N
lazy from adalyze.syntax.ada_node import AdaNode
lazy from adalyze.syntax.nodes import BasicDecl

_RESERVED_WORDS_BY_VERSION = {
    "ada_83": "",
    "ada_95": "abstract aliased protected requeue tagged until",
    "ada_2005": "interface overriding synchronized",
    "ada_2012": "some",
    "ada_2022": "parallel",
}
_LANGUAGE_VERSIONS = list(_RESERVED_WORDS_BY_VERSION)
_RESERVED_SINCE = {
    word: _LANGUAGE_VERSIONS.index(version)
    for version, added_words in _RESERVED_WORDS_BY_VERSION.items()
    for word in added_words.split()
}


def fold_case(spelling: str) -> str:
    """Return the case-folded symbol for `spelling`. Only a character literal keeps its case."""
    return spelling if spelling.startswith("'") else get_identifier_symbol(spelling)


@node_property("p_as_bool")
def is_qualifier_present(
    qualifier: N.AbortNode
    | N.AbstractNode
    | N.AliasedNode
    | N.AllNode
    | N.ConstantNode
    | N.LimitedNode
    | N.NotNull
    | N.PrivateNode
    | N.ProtectedNode
    | N.ReverseNode
    | N.SynchronizedNode
    | N.TaggedNode
    | N.UntilNode
    | N.WithPrivate,
) -> bool:
    """Whether the keyword is present in the source."""
    return qualifier.kind_name.endswith("Present")


@node_method("p_is_keyword")
def is_keyword(node: AdaNode, token: Token, language_version: str) -> bool:
    """Whether `token` is a reserved word in `language_version`.

    The version is "Ada_83", "Ada_95", "Ada_2005", "Ada_2012" or "Ada_2022".
    """
    if language_version.lower() not in _LANGUAGE_VERSIONS:
        raise VerbatimPropertyError(f"Unknown Ada version {language_version}")
    word = token.text.lower()
    if word in _RESERVED_SINCE:
        return _RESERVED_SINCE[word] <= _LANGUAGE_VERSIONS.index(language_version.lower())
    return word in RESERVED_WORDS and token.kind != "Identifier"


@node_property("p_enclosing_defining_name")
def find_enclosing_defining_name(name: Name) -> DefiningName | None:
    """The defining name that this name is, or is a part of."""
    node: AdaNode | None = name
    while isinstance(node, Name) and not isinstance(node, DefiningName):
        node = node.parent
    return node if isinstance(node, DefiningName) else None


@node_property("p_is_defining")
def is_defining(name: Name) -> bool:
    """Whether this is a defining name, or its full name or last identifier. The name of a parent unit is not."""
    return (
        find_defining_name(unwrap(name)).is_present
        if not name.is_synthetic
        else find_enclosing_defining_name(name) is not None
    )


@node_property("p_relative_name")
def find_relative_name(name: Name) -> Name | None:
    """The last simple name: `C` of `A.B.C`, and also of `A.B.C (1)`, `C.all` and `C'First`."""
    node: AdaNode | None = name
    while node is not None and not node.is_token_node and not isinstance(node, SyntheticIdentifier):
        field = "f_suffix" if node.kind_name == "DottedName" else "f_prefix" if hasattr(node, "f_prefix") else "f_name"
        node = getattr(getattr(node, "f_subtype", node), field, None)
    return node if isinstance(node, Name) else None


@node_property("p_relative_name")
def find_relative_decl_name(decl: BasicDecl) -> Name | None:
    """The declaration's first name, without the names of parent units."""
    name = declarations.find_defining_name(decl)
    return None if name is None else find_relative_name(name)


def _find_relative_symbol(name: Name | None) -> str | None:
    simple_name = None if name is None else find_relative_name(name)
    if simple_name is None:
        return None
    return ("" if simple_name.is_synthetic else unwrap(simple_name).symbol) or fold_case(simple_name.text)


@node_property("p_relative_name_text")
def get_relative_name_text(decl: BasicDecl) -> str:
    """The text of `p_relative_name`, in lower case; "" for a declaration without a name."""
    return _find_relative_symbol(declarations.find_defining_name(decl)) or ""


@node_method("p_name_is")
def has_relative_name(name: Name, sym: str) -> bool:
    """Whether the text of `p_relative_name` equals `sym`, ignoring case."""
    return _find_relative_symbol(name) == fold_case(sym)


@node_property("p_is_operator_name")
def is_operator_name(name: Name) -> bool:
    """Whether the name is that of an operator, as `"+"` and `P."and"` are."""
    simple_name = find_relative_name(name)
    if simple_name is None or name.kind_name == "CallExpr":
        return False
    return (simple_name.text if simple_name.is_synthetic else unwrap(simple_name).symbol).startswith('"')


def _find_name_symbols(name: Name) -> list[str] | None:
    if name.is_synthetic:
        return [fold_case(name.text)]
    node = unwrap(name)
    parts = get_name_parts(node.f_name if node.kind in (NodeKind.DEFINING_NAME, NodeKind.END_NAME) else node)
    if not parts[0].is_single_tok:
        return None
    return [part.symbol or fold_case(part.text) for part in parts]


@node_property("p_as_symbol_array")
def get_symbol_array(name: Name) -> list[str]:
    """The parts of a simple or dotted name, in lower case."""
    symbols = _find_name_symbols(name)
    if symbols is None:
        raise PropertyEvaluationError("the name is not a simple or a dotted name")
    return symbols


@node_property("p_canonical_text")
def get_canonical_text(name: Name) -> str:
    """A simple or dotted name in lower case, without spaces or comments."""
    return ".".join(get_symbol_array(name))


@node_method("p_name_matches")
def matches_name(name: Name, n: Name) -> bool:
    """Whether this name and `n` are equal simple or dotted names, ignoring case. False for any other kind of name."""
    symbols = _find_name_symbols(name)
    return symbols is not None and symbols == _find_name_symbols(n)


@node_property("doc_name")
def get_doc_name(name: Name) -> str:
    """The fully qualified name of the denoted or defined entity, without the enclosing package specification's name."""
    defining_name = find_enclosing_defining_name(name) or name.p_referenced_defining_name()
    if defining_name is None:
        raise PropertyEvaluationError("the name denotes no declaration")
    qualified_name = defining_name.p_fully_qualified_name
    package = next((parent for parent in name.parents() if isinstance(parent, BasePackageDecl)), None)
    prefix = "" if package is None else package.p_canonical_fully_qualified_name + "."
    return qualified_name[len(prefix) :] if qualified_name.lower().startswith(prefix) else qualified_name
