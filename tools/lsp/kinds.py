"""The protocol's completion kind, symbol kind and semantic token type for each Category."""

from typing import NamedTuple

from lsprotocol.types import CompletionItemKind, SymbolKind

from adalyze.analysis.queries.categories import Category
lazy from adalyze.tools.lsp.server import Server


class ProtocolKinds(NamedTuple):
    completion: CompletionItemKind
    symbol: SymbolKind
    token: str


_KIND_NAMES = {
    Category.package: "Module Package namespace",
    Category.subprogram: "Function Function function",
    Category.entry: "Method Method method",
    Category.type: "Class Class type",
    Category.record: "Struct Struct struct",
    Category.tagged: "Class Class class",
    Category.interface: "Interface Interface interface",
    Category.enumeration: "Enum Enum enum",
    Category.formal_type: "TypeParameter TypeParameter typeParameter",
    Category.concurrent: "Class Class class",
    Category.literal: "EnumMember EnumMember enumMember",
    Category.variable: "Variable Variable variable",
    Category.constant: "Constant Constant variable",
    Category.parameter: "Variable Variable parameter",
    Category.component: "Field Field property",
    Category.exception: "Event Event event",
    Category.label: "Reference Key label",
    Category.attribute: "Property Property decorator",
    Category.keyword: "Keyword Key keyword",
}
PROTOCOL_KINDS = {
    category: ProtocolKinds(CompletionItemKind[completion], SymbolKind[symbol], token)
    for category, names in _KIND_NAMES.items()
    for completion, symbol, token in [names.split()]
}
TOKEN_TYPES = list(dict.fromkeys(kinds.token for kinds in PROTOCOL_KINDS.values()))
TOKEN_MODIFIERS = ["declaration", "readonly", "defaultLibrary"]

# A client that announces no value set supports only the kinds of the protocol's first version.
_ORIGINAL_SYMBOL_KINDS = {
    SymbolKind.Struct: SymbolKind.Class,
    SymbolKind.TypeParameter: SymbolKind.Class,
    SymbolKind.EnumMember: SymbolKind.Constant,
    SymbolKind.Event: SymbolKind.Constant,
    SymbolKind.Key: SymbolKind.Constant,
}
_ORIGINAL_COMPLETION_KINDS = {
    CompletionItemKind.Struct: CompletionItemKind.Class,
    CompletionItemKind.TypeParameter: CompletionItemKind.Class,
    CompletionItemKind.EnumMember: CompletionItemKind.Value,
    CompletionItemKind.Constant: CompletionItemKind.Value,
    CompletionItemKind.Event: CompletionItemKind.Value,
}


def get_symbol_kind(
    server: Server, category: Category, capability: str = "text_document.document_symbol"
) -> SymbolKind:
    """Return the kind of `category` that the client's `capability` supports."""
    kind = PROTOCOL_KINDS[category].symbol
    is_supported = kind in (server.get_client_capability(f"{capability}.symbol_kind.value_set") or ())
    return kind if is_supported else _ORIGINAL_SYMBOL_KINDS.get(kind, kind)


def get_completion_kind(server: Server, category: Category) -> CompletionItemKind:
    kind = PROTOCOL_KINDS[category].completion
    is_supported = kind in (
        server.get_client_capability("text_document.completion.completion_item_kind.value_set") or ()
    )
    return kind if is_supported else _ORIGINAL_COMPLETION_KINDS.get(kind, kind)
