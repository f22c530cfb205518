"""The constructs through which a program observes the spelling of a name at run time."""

import re
from collections.abc import Iterable, Iterator
from functools import cache

from adalyze.analysis.queries.entry import get_tree_tables
from adalyze.analysis.queries.generics import get_generic_name, is_formal, resolve_renamings
from adalyze.analysis.queries.model import EntityKind, Type
from adalyze.analysis.queries.parts import get_all_parts
from adalyze.analysis.queries.resolution import find_denoted_entity, get_interpretation
from adalyze.analysis.queries.subprograms import get_profile, get_result_type
from adalyze.analysis.queries.types import get_base_type, get_derivation_chain
from adalyze.refactoring.renaming.occurrences import Occurrences
from adalyze.rewriting.errors import Reason, create_node_reason
from adalyze.rewriting.verification.violations import Allowance
from adalyze.syntax import fields, node_classes
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import Node, get_root

# RM 3.5(27.1-55), 4.10; GNAT RM, Attribute Img.
_IMAGE_ATTRIBUTES = (
    "img",
    *(f"{prefix}{name}" for prefix in ("", "wide_", "wide_wide_") for name in ("image", "value", "width")),
)
# These return the upper-case full name of an exception or a tagged type, or take it (RM 3.9(10-12), 11.4.1(12)).
_FULL_NAME_SYMBOLS = (
    "exception_name",
    "wide_exception_name",
    "wide_wide_exception_name",
    "exception_information",
    "expanded_name",
    "wide_expanded_name",
    "wide_wide_expanded_name",
    "external_tag",
    "internal_tag",
    "descendant_tag",
)


def check_images(occurrences: Occurrences) -> Iterator[Reason]:
    get_full_name_strings = cache(lambda: list(_iter_full_name_strings(occurrences)))
    for name, entity in occurrences.targets.items():
        uses: Iterable[Node]
        if entity.kind == EntityKind.LITERAL:
            uses = _iter_literal_image_uses(occurrences, get_base_type(get_result_type(get_profile(entity))))
        else:
            uses = () if entity.is_object_or_number else get_full_name_strings()
        for use in uses:
            yield create_node_reason(use, f'this depends on the spelling of "{name.text}" [{Allowance.images}]')


def _iter_literal_image_uses(occurrences: Occurrences, enumeration: Type) -> Iterator[Node]:
    def has_literals(node: Node) -> bool:
        interpretation = get_interpretation(node, get_tree_tables(node))
        if interpretation is None:
            return False
        subtype = interpretation.entity if isinstance(interpretation.entity, Type) else interpretation.type
        return any(get_base_type(ancestor).name == enumeration.name for ancestor in get_derivation_chain(subtype, None))

    for symbol in _IMAGE_ATTRIBUTES:
        for name in occurrences.search_scope.find_names(symbol):
            if name == name.parent.get_field(fields.ATTRIBUTE) and has_literals(name.parent.f_prefix):
                yield name.parent
    for instantiation in occurrences.search_scope.find_nodes(node_classes.GENERIC_INSTANTIATION):
        actuals = [association.f_r_expr for association in instantiation.f_params.children]
        if any(actual.symbol and has_literals(actual) for actual in actuals) and _may_use_images(instantiation):
            yield instantiation


def _may_use_images(instantiation: Node) -> bool:
    generic = find_denoted_entity(get_generic_name(instantiation), get_tree_tables(instantiation))
    if generic is None:
        return False
    generic = resolve_renamings(generic)
    return generic.symbol == "enumeration_io" or any(
        name.symbol == "enumeration_io" or (name.symbol in _IMAGE_ATTRIBUTES and _is_attribute_of_formal(name))
        for part in get_all_parts(generic)
        for name in part.decl.find_descendants(NodeKind.IDENTIFIER)
    )


def _is_attribute_of_formal(name: Node) -> bool:
    if name != name.parent.get_field(fields.ATTRIBUTE):
        return False
    interpretation = get_interpretation(name.parent.f_prefix, get_tree_tables(name))
    if interpretation is None:
        return False
    subtype = interpretation.entity if isinstance(interpretation.entity, Type) else interpretation.type
    return any(is_formal(get_base_type(ancestor)) for ancestor in get_derivation_chain(subtype, None))


def _iter_full_name_strings(occurrences: Occurrences) -> Iterator[Node]:
    """Yield the string literals that have the old name as part of an upper-case full name."""
    spelling = occurrences.symbol.upper()
    pattern = re.compile(
        rf"(?<![\w.])(?:[A-Z]\w*\.)+{re.escape(spelling)}(?!\w)|(?<![\w.]){re.escape(spelling)}\.[A-Z]"
    )
    trees = [tree for tree in occurrences.search_scope.trees if spelling in tree.tokens.text]
    for tree in trees:
        if any(map(tree.tokens.has_symbol, _FULL_NAME_SYMBOLS)):
            literals = get_root(tree).find_descendants(NodeKind.STRING_LITERAL)
            yield from (literal for literal in literals if pattern.search(literal.text))
