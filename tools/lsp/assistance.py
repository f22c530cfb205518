"""Request handlers for completion, signature help and hover."""

import re

from lsprotocol import types

from adalyze.analysis.editing import descriptions, navigation
from adalyze.analysis.editing.completion import Proposal, complete
from adalyze.analysis.editing.descriptions import Description
from adalyze.analysis.editing.signatures import Signature, find_signatures
from adalyze.tools.lsp.kinds import get_completion_kind
from adalyze.tools.lsp.positions import PositionEncoding
from adalyze.tools.lsp.server import Server
from adalyze.tools.lsp.unwithed_completion import create_unwithed_items

MAX_DOCUMENTED_OVERLOADS = 8


def _format_code_fence(text: str, language: str) -> str:
    """Wrap `text` in a code fence longer than any backtick run in it, so that it is never parsed as Markdown."""
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}{language}\n{text}\n{fence}"


def _replace_surrogates(text: str) -> str:
    """Replace the undecodable bytes of a comment, which some clients' JSON parsers reject."""
    return text.encode("utf-8", "replace").decode()


def create_markup(server: Server, capability: str, entity_descriptions: list[Description]) -> types.MarkupContent:
    is_markdown = "markdown" in (server.get_client_capability(f"text_document.{capability}") or [])
    blocks = []
    for declaration, full_name, comment in entity_descriptions:
        code = f"--  {full_name}\n{declaration}" if "." in full_name else declaration
        blocks += [
            _format_code_fence(text, language) if is_markdown else text
            for text, language in ((code, "ada"), (comment, "text"))
            if text
        ]
    return types.MarkupContent(
        types.MarkupKind.Markdown if is_markdown else types.MarkupKind.PlainText,
        _replace_surrogates("\n\n".join(blocks)),
    )


def _format_detail(proposal: Proposal) -> str | None:
    overload_count = len(proposal.entities) - 1
    if overload_count < 0:
        return None
    summary = descriptions.format_summary(proposal.entities[-1].decl)
    return (f"{summary} (+{overload_count} more)" if overload_count else summary).strip() or None


def _create_signature_information(server: Server, signature: Signature) -> types.SignatureInformation:
    label = signature.label
    capability = "text_document.signature_help.signature_information.parameter_information.label_offset_support"
    supports_offsets = server.get_client_capability(capability)
    # Label offsets are UTF-16 in every position encoding.
    count_code_units = PositionEncoding("utf-16").count_code_units
    parameters = [
        types.ParameterInformation(
            (count_code_units(label[:start]), count_code_units(label[:end])) if supports_offsets else label[start:end]
        )
        for start, end in signature.parameter_spans
    ]
    has_active_parameter = server.get_client_capability(
        "text_document.signature_help.signature_information.active_parameter_support"
    )
    active_parameter = signature.active_parameter if has_active_parameter else None
    return types.SignatureInformation(
        label, _replace_surrogates(signature.comment) or None, parameters, active_parameter
    )


def register_features(server: Server) -> None:
    # The latest completion list. Documentation is computed only for the item that the editor resolves.
    cached_proposals: dict[str, Proposal] = {}
    cached_revision = -1

    @server.register_query(
        types.TEXT_DOCUMENT_COMPLETION, types.CompletionOptions([".", "'", "("], resolve_provider=True)
    )
    def handle_completion(params: types.CompletionParams) -> types.CompletionList:
        nonlocal cached_proposals, cached_revision
        unit, offset = server.resolve_position(params)
        result = complete(unit, offset)
        proposals = result.proposals
        unwithed = create_unwithed_items(server, unit, offset)
        if params.context and params.context.trigger_character == "(":
            # An automatic trigger proposes only named associations: all visible names would be distracting.
            proposals = [proposal for proposal in proposals if proposal.suffix]
        cached_proposals, cached_revision = (
            {f"{rank:04}": proposal for rank, proposal in enumerate(proposals)},
            server.edited_workspace.revision,
        )
        items = [
            types.CompletionItem(
                label=proposal.label + proposal.suffix.rstrip(),
                kind=get_completion_kind(server, proposal.category),
                detail=_format_detail(proposal),
                sort_text=rank,
                filter_text=proposal.label if proposal.suffix else None,
                insert_text=proposal.label + proposal.suffix if proposal.suffix else None,
            )
            for rank, proposal in cached_proposals.items()
        ]
        is_incomplete = not result.is_whole or len(proposals) < len(result.proposals) or unwithed.is_incomplete
        return types.CompletionList(is_incomplete, [*items, *unwithed.items])

    @server.feature(types.COMPLETION_ITEM_RESOLVE)
    def handle_completion_resolve(item: types.CompletionItem) -> types.CompletionItem:
        proposal = cached_proposals.get(item.sort_text or "")
        if proposal and proposal.entities and item.label.startswith(proposal.label):
            overloads = proposal.entities[::-1][:MAX_DOCUMENTED_OVERLOADS]
            # Name resolution must not run on an entity of a stale tree.
            is_current = cached_revision == server.edited_workspace.revision
            entity_descriptions = [
                descriptions.describe_entity(overload) if is_current else descriptions.describe_syntax(overload)
                for overload in overloads
            ]
            item.documentation = create_markup(
                server, "completion.completion_item.documentation_format", entity_descriptions
            )
        return item

    @server.register_query(types.TEXT_DOCUMENT_SIGNATURE_HELP, types.SignatureHelpOptions(["(", ","], [">"]))
    def handle_signature_help(params: types.SignatureHelpParams) -> types.SignatureHelp | None:
        result = find_signatures(*server.resolve_position(params))
        if not result:
            return None
        active_index = next((index for index, signature in enumerate(result) if signature.is_applicable), 0)
        return types.SignatureHelp(
            [_create_signature_information(server, signature) for signature in result],
            active_index,
            result[active_index].active_parameter,
        )

    @server.register_query(types.TEXT_DOCUMENT_HOVER)
    def handle_hover(params: types.HoverParams) -> types.Hover | None:
        name = server.find_name(params)
        entity_descriptions = [
            descriptions.describe_entity(entity)
            for entity in navigation.find_candidate_entities(name)[:MAX_DOCUMENTED_OVERLOADS]
        ]
        return (
            types.Hover(
                create_markup(server, "hover.content_format", entity_descriptions), server.compute_node_range(name)
            )
            if entity_descriptions
            else None
        )
