"""Documentation comments."""

import textwrap

from adalyze.analysis.properties.registry import node_method, node_property
from adalyze.analysis.queries.documentation import find_package_comment, get_documentation
from adalyze.analysis.records import DocAnnotation
from adalyze.syntax.comments import find_comment_block
from adalyze.syntax.enums import CommentStyle
from adalyze.syntax.forwarding import VerbatimPropertyError
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.nodes import BasicDecl
from adalyze.syntax.wrapping import unwrap

# Each annotation with whether it takes a value, in the order of `p_doc_annotations`.
_ANNOTATIONS = {"exclude": False, "belongs-to": True, "exclude-value": False}


def _get_doc_comment_lines(decl: BasicDecl) -> list[str]:
    """Return the lines of the block that `p_doc` reads, without the leading `--`."""
    if decl.is_synthetic:
        return []
    node = unwrap(decl).parent if unwrap(decl).kind == NodeKind.GENERIC_PACKAGE_INTERNAL else unwrap(decl)
    if node.kind in (NodeKind.PACKAGE_DECL, NodeKind.GENERIC_PACKAGE_DECL):
        return [comment.text[2:] for comment in find_package_comment(node)]
    return [comment.text[2:] for comment in find_comment_block(decl.token_end, backwards=False)]


def _parse_annotation(line: str) -> DocAnnotation:
    key, _, value = " ".join(line.split()).removeprefix("@").partition(" ")
    if key not in _ANNOTATIONS:
        raise VerbatimPropertyError("unknown documentation annotation")
    if _ANNOTATIONS[key] and not value:
        raise VerbatimPropertyError(f"annotation '{key}' requires a value")
    if value and not _ANNOTATIONS[key]:
        raise VerbatimPropertyError("valueless annotation given a value")
    return DocAnnotation(key, value or "True")


def _parse_doc_comment(decl: BasicDecl) -> tuple[str, list[DocAnnotation]]:
    text_lines: list[str] = []
    annotations: dict[str, DocAnnotation] = {}
    custom_annotations: list[DocAnnotation] = []
    for line in _get_doc_comment_lines(decl):
        if line.startswith("%"):
            key, _, value = line[1:].partition(":")
            custom_annotations.append(DocAnnotation(key.strip(), value.strip()))
        elif line.lstrip().startswith("@"):
            annotation = _parse_annotation(line)
            annotations[annotation.key] = annotation
        else:
            text_lines.append(line)
    indentation = min((len(line) - len(line.lstrip(" ")) for line in text_lines if line.strip()), default=0)
    if any(line[:indentation].strip(" ") for line in text_lines):
        raise VerbatimPropertyError("Incorrectly formatted docstring")
    text = textwrap.dedent("\n".join(line.rstrip() for line in text_lines))
    return text, [annotations[key] for key in _ANNOTATIONS if key in annotations] + custom_annotations


@node_property("p_doc")
def get_doc(decl: BasicDecl) -> str:
    """The comment block that documents the declaration, without `--`, common indentation or annotations.

    It is the block directly after the declaration. For a package it is the block before the declaration, or else the
    one before the context clause. A blank line ends a block. Raises PropertyError for an annotation that
    `p_doc_annotations` does not list, such as `@param`, and for a tab in the indentation. `p_documentation` does not.
    """
    return _parse_doc_comment(decl)[0]


@node_property("p_doc_annotations")
def get_doc_annotations(decl: BasicDecl) -> list[DocAnnotation]:
    """The annotations in the block that `p_doc` reads: `@exclude`, `@belongs-to NAME`, `@exclude-value`, in that order.

    One without a value has the value "True". Lines of the form `--% key: value` follow.
    """
    return _parse_doc_comment(decl)[1]


@node_method("p_documentation")
def get_decl_documentation(decl: BasicDecl, style: CommentStyle | str = "automatic") -> str:
    """The comment that documents the declaration, without `--` or common indentation; "" if there is none.

    `style` is "before" for the block directly above, "after" for the one beside and below, or "automatic" to follow
    the layout of the neighbouring declarations. Parameters, discriminants and literals have comments too. Tags such as
    `@param` stay in the text.
    """
    if style not in CommentStyle:
        raise ValueError(f"style must be one of {', '.join(CommentStyle)}, not {style!r}")
    return "" if decl.is_synthetic else get_documentation(unwrap(decl), CommentStyle(style))
