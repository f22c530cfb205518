"""Request handlers for symbols, folding ranges and semantic tokens."""

from collections.abc import Iterable

from lsprotocol import types

from adalyze.analysis.editing import descriptions, outline
from adalyze.analysis.editing.outline import Symbol
from adalyze.analysis.editing.semantic_tokens import SemanticToken, iter_semantic_tokens
from adalyze.syntax.wrapping import get_tree
from adalyze.tools.lsp.kinds import PROTOCOL_KINDS, TOKEN_MODIFIERS, TOKEN_TYPES, get_symbol_kind
from adalyze.tools.lsp.progress import iter_with_percentage, report_progress
from adalyze.tools.lsp.server import Server, get_point

MAX_WORKSPACE_SYMBOLS = 1000


def _create_document_symbol(server: Server, symbol: Symbol) -> types.DocumentSymbol:
    return types.DocumentSymbol(
        name=descriptions.collapse_whitespace(symbol.name.text),
        kind=get_symbol_kind(server, symbol.category),
        range=server.compute_node_range(symbol.decl),
        selection_range=server.compute_node_range(symbol.name),
        detail=descriptions.format_summary(symbol.decl) or None,
        children=[_create_document_symbol(server, child) for child in symbol.children],
    )


def _create_symbol_information(
    server: Server, capability: str, symbol: Symbol, container: str
) -> types.SymbolInformation:
    return types.SymbolInformation(
        name=descriptions.collapse_whitespace(symbol.name.text),
        kind=get_symbol_kind(server, symbol.category, capability),
        location=server.create_locations([symbol.name])[0],
        container_name=container or None,
    )


async def _encode_tokens(server: Server, semantic_tokens: Iterable[SemanticToken]) -> types.SemanticTokens:
    type_indexes = {category: TOKEN_TYPES.index(kinds.token) for category, kinds in PROTOCOL_KINDS.items()}
    data: list[int] = []
    last_line = last_character = 0
    async for name, category, is_declaration, is_constant, is_predefined in server.iter_cooperatively(semantic_tokens):
        line, character = server.encoding.compute_point(name.tree, name.span[0])
        character_delta = character - last_character if line == last_line else character
        modifiers = is_declaration | is_constant << 1 | is_predefined << 2
        data += (
            line - last_line,
            character_delta,
            server.encoding.count_code_units(name.text),
            type_indexes[category],
            modifiers,
        )
        last_line, last_character = line, character
    return types.SemanticTokens(data)


def register_features(server: Server) -> None:
    legend = types.SemanticTokensLegend(TOKEN_TYPES, TOKEN_MODIFIERS)

    @server.feature(types.TEXT_DOCUMENT_DOCUMENT_SYMBOL)
    async def handle_document_symbols(
        params: types.DocumentSymbolParams,
    ) -> list[types.DocumentSymbol] | list[types.SymbolInformation]:
        unit = server.load_unit(params.text_document)
        if server.get_client_capability("text_document.document_symbol.hierarchical_document_symbol_support"):
            return [_create_document_symbol(server, symbol) for symbol in outline.build_outline(unit)]
        return [
            _create_symbol_information(server, "text_document.document_symbol", *matches)
            async for matches in server.iter_cooperatively(outline.iter_matching_symbols(unit, ""))
        ]

    @server.feature(types.WORKSPACE_SYMBOL, types.WorkspaceSymbolOptions(work_done_progress=True))
    async def handle_workspace_symbols(params: types.WorkspaceSymbolParams) -> list[types.SymbolInformation]:
        workspace, token = server.synchronize_workspace(), params.work_done_token
        with report_progress(server, token, "Searching symbols", 0):
            files = iter_with_percentage(server, token, workspace.list_project_files())
            matches = [
                pair
                async for unit in server.iter_cooperatively(map(workspace.load_unit, files))
                for pair in outline.iter_matching_symbols(unit, params.query)
            ]
        # Among the names that contain the query, the shortest are the closest matches.
        matches.sort(key=lambda pair: len(pair[0].name.symbol))
        return [
            _create_symbol_information(server, "workspace.symbol", *pair) for pair in matches[:MAX_WORKSPACE_SYMBOLS]
        ]

    @server.feature(types.TEXT_DOCUMENT_FOLDING_RANGE)
    def handle_folding_ranges(params: types.FoldingRangeParams) -> list[types.FoldingRange]:
        folds = outline.compute_folding_ranges(server.load_unit(params.text_document))
        # If the client has a limit, the longest ranges are kept.
        limit = server.get_client_capability("text_document.folding_range.range_limit")
        folds = sorted(sorted(folds, key=lambda fold: fold.first_line - fold.last_line)[:limit])
        return [types.FoldingRange(fold.first_line - 1, fold.last_line - 1, kind=fold.kind) for fold in folds]

    @server.feature(types.TEXT_DOCUMENT_SEMANTIC_TOKENS_FULL, legend)
    async def handle_full_tokens(params: types.SemanticTokensParams) -> types.SemanticTokens:
        return await _encode_tokens(server, iter_semantic_tokens(server.load_unit(params.text_document)))

    @server.feature(types.TEXT_DOCUMENT_SEMANTIC_TOKENS_RANGE, legend)
    async def handle_range_tokens(params: types.SemanticTokensRangeParams) -> types.SemanticTokens:
        unit = server.load_unit(params.text_document)
        start, end = (
            server.encoding.compute_offset(get_tree(unit), get_point(end))
            for end in (params.range.start, params.range.end)
        )
        return await _encode_tokens(server, iter_semantic_tokens(unit, start, end))
