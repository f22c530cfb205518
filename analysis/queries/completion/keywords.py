"""The reserved words and attribute designators that are valid at a cursor."""

from adalyze.analysis.queries.completion.cursor import Cursor
from adalyze.analysis.queries.model import (
    PROCEDURE_CALL,
    EntityKind,
    Interpretation,
    InterpretationKind,
    LookupContext,
    Type,
    TypeKind,
    type_kinds,
)
from adalyze.analysis.queries.resolution import SUBPROGRAM_ATTRIBUTES, VALUE_ATTRIBUTES
from adalyze.analysis.queries.types import get_dereferenced_type, get_type_kind, is_tagged
from adalyze.lexer.token_kinds import TokenKind, is_identifier, is_literal
from adalyze.syntax import fields, node_classes
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import Node

_UNIT_KEYWORDS = "function generic limited overriding package pragma private procedure separate use with"
_DECLARATION_KEYWORDS = "for function generic not overriding package pragma procedure protected subtype task type use"
_OPERATION_KEYWORDS = "end entry for function not overriding pragma private procedure"
_STATEMENT_KEYWORDS = "abort begin case declare delay end for goto if loop null pragma raise return select while"
_OPERAND_KEYWORDS = "abs new not null raise"
_OPERATOR_KEYWORDS = "and in mod not or rem xor"
_TYPE_DEFINITION_KEYWORDS = """abstract access array delta digits interface limited mod new not null private protected
    range record
    synchronized tagged task"""

# The valid reserved words, by the kind of the token before the cursor.
_KEYWORDS_AFTER = {
    TokenKind.ABSTRACT: "limited new synchronized tagged",
    TokenKind.ACCESS: "all constant function procedure protected",
    TokenKind.ALIASED: "access array constant in not out",
    TokenKind.AND: f"then {_OPERAND_KEYWORDS}",
    TokenKind.COLON: "access aliased array begin constant declare exception for in loop not out while",
    TokenKind.CONSTANT: "access array not",
    TokenKind.DELAY: f"until {_OPERAND_KEYWORDS}",
    TokenKind.END: "case if loop record return select",
    TokenKind.EXIT: "when",
    TokenKind.IN: f"out reverse {_OPERAND_KEYWORDS}",
    TokenKind.LIMITED: "interface new private record with",
    TokenKind.NOT: "in null overriding",
    TokenKind.NULL: "access record",
    TokenKind.OF: "access aliased not reverse",
    TokenKind.OR: f"else {_OPERAND_KEYWORDS}",
    TokenKind.OVERRIDING: "entry function procedure",
    TokenKind.PACKAGE: "body",
    TokenKind.PROTECTED: "body function interface procedure type",
    TokenKind.TAGGED: "limited null private record",
    TokenKind.TASK: "body interface type",
    TokenKind.USE: f"all at record type {_OPERAND_KEYWORDS}",
    TokenKind.WHEN: f"others {_OPERAND_KEYWORDS}",
    TokenKind.WITH: f"abort delta function package private procedure record {_OPERAND_KEYWORDS}",
    TokenKind.PAR_OPEN: f"case declare for if others {_OPERAND_KEYWORDS}",
    TokenKind.COMMA: f"for others {_OPERAND_KEYWORDS}",
    **dict.fromkeys(
        (
            TokenKind.DOT,
            TokenKind.TICK,
            TokenKind.PRAGMA,
            TokenKind.TYPE,
            TokenKind.SUBTYPE,
            TokenKind.BODY,
            TokenKind.FUNCTION,
            TokenKind.PROCEDURE,
            TokenKind.ENTRY,
            TokenKind.GOTO,
        ),
        "",
    ),
}
_SEQUENCE_START_TOKENS = (
    *(
        TokenKind.TERMINATION,
        TokenKind.SEMICOLON,
        TokenKind.BEGIN,
        TokenKind.DECLARE,
        TokenKind.DO,
        TokenKind.ELSE,
        TokenKind.GENERIC,
        TokenKind.IS,
        TokenKind.LOOP,
        TokenKind.PRIVATE,
        TokenKind.RECORD,
    ),
    *(TokenKind.SELECT, TokenKind.THEN, TokenKind.ARROW, TokenKind.LABEL_END, TokenKind.EXCEPTION),
)
# The additional reserved words that a construct allows in statements at any depth, and in its direct children.
_KEYWORDS_BY_ANCESTOR = {
    **dict.fromkeys(node_classes.BASE_LOOP_STMT.members, "exit"),
    **dict.fromkeys((NodeKind.ENTRY_BODY, NodeKind.ACCEPT_STMT_WITH_STMTS), "requeue"),
    NodeKind.TASK_BODY: "accept",
}
_KEYWORDS_BY_PARENT = {
    NodeKind.IF_STMT: "else elsif",
    NodeKind.ELSIF_STMT_PART: "else elsif",
    **dict.fromkeys(node_classes.CASE_STMT_ALTERNATIVE.members, "when"),
    NodeKind.EXCEPTION_HANDLER: "when",
    NodeKind.HANDLED_STMTS: "exception",
    NodeKind.SELECT_STMT: "terminate when",
    **dict.fromkeys(node_classes.SELECT_WHEN_PART.members, "else or terminate then"),
}


def collect_keywords(cursor: Cursor) -> list[str]:
    """Return the sorted reserved words that are valid at `cursor`."""
    previous_kind = cursor.previous_kind
    enclosing_node = cursor.enclosing_node
    if previous_kind in _SEQUENCE_START_TOKENS and not cursor.open_brackets:
        keywords = _get_sequence_keywords(cursor)
    elif previous_kind == TokenKind.FOR and cursor.open_brackets:
        keywords = "all some"
    elif previous_kind in _KEYWORDS_AFTER and not (
        is_identifier(previous_kind) and enclosing_node.kind == NodeKind.IDENTIFIER
    ):
        keywords = _KEYWORDS_AFTER[previous_kind]
    elif (
        is_identifier(previous_kind)
        or is_literal(previous_kind)
        or previous_kind == TokenKind.TERMINATION
        or previous_kind in (TokenKind.PAR_CLOSE, TokenKind.BRACK_CLOSE, TokenKind.ALL)
    ):
        terminators = (
            "else elsif is of range then when with" if cursor.open_brackets else "at do is loop of range renames then"
        )
        keywords = f"{_OPERATOR_KEYWORDS} {terminators}" + ("" if cursor.open_brackets else " return use when with")
    else:
        keywords = _OPERAND_KEYWORDS
    return sorted(set(keywords.split()))


def _get_sequence_keywords(cursor: Cursor) -> str:
    """Return the space-separated reserved words for a `cursor` at the start of a sequence or after one of its items."""
    previous_kind = cursor.previous_kind
    if cursor.previous_token < 0:
        return _UNIT_KEYWORDS
    node = cursor.preceding_item.parent if cursor.preceding_item.is_present else cursor.enclosing_node
    if node.kind == NodeKind.PARAM_SPEC_LIST or node.kind == NodeKind.DISCRIMINANT_SPEC_LIST:
        return ""
    while node.is_present and (node.is_list or not node.is_present):
        node = node.parent
    kind = node.kind
    if previous_kind == TokenKind.EXCEPTION or (
        previous_kind == TokenKind.IS and kind in (NodeKind.CASE_STMT, *node_classes.VARIANT_PART.members)
    ):
        return "pragma when"
    if previous_kind == TokenKind.IS and cursor.get_token_kind(node.first) == TokenKind.TYPE:
        return _TYPE_DEFINITION_KEYWORDS
    if previous_kind == TokenKind.IS and kind == NodeKind.SUBTYPE_DECL:
        return "not"
    if kind in (NodeKind.COMPONENT_LIST, *node_classes.RECORD_DEF.members, NodeKind.VARIANT):
        return "case end null pragma" + (" when" if NodeKind.VARIANT in (kind, node.parent.kind) else "")
    if kind == NodeKind.GENERIC_FORMAL_PART or previous_kind == TokenKind.GENERIC:
        return "function package pragma procedure type use with"
    if previous_kind == TokenKind.ARROW and kind not in (
        *node_classes.CASE_STMT_ALTERNATIVE.members,
        NodeKind.EXCEPTION_HANDLER,
        *node_classes.SELECT_WHEN_PART.members,
    ):
        return _OPERAND_KEYWORDS
    if kind in (NodeKind.NULL, NodeKind.COMPILATION_UNIT, NodeKind.LIBRARY_ITEM):
        return _UNIT_KEYWORDS
    is_declarative_part = kind in node_classes.DECLARATIVE_PART
    if not is_declarative_part and previous_kind not in (TokenKind.IS, TokenKind.DECLARE, TokenKind.PRIVATE):
        return _get_statement_keywords(node) + (" exception" if previous_kind == TokenKind.BEGIN else "")
    owner = node.parent if is_declarative_part else node
    if owner.kind in (
        NodeKind.TASK_DEF,
        NodeKind.PROTECTED_DEF,
        NodeKind.PROTECTED_BODY,
        NodeKind.PROTECTED_TYPE_DECL,
        NodeKind.SINGLE_PROTECTED_DECL,
    ):
        return _OPERATION_KEYWORDS
    if owner.get_field(fields.PUBLIC_PART).is_present:
        keywords = f"{_DECLARATION_KEYWORDS} end" + (
            "" if kind == NodeKind.PRIVATE_PART or previous_kind == TokenKind.PRIVATE else " private"
        )
    else:
        keywords = f"{_DECLARATION_KEYWORDS} begin" + (" end" if owner.kind == NodeKind.PACKAGE_BODY else "")
    return keywords + (" abstract new null separate" if previous_kind == TokenKind.IS else "")


def _get_statement_keywords(node: Node) -> str:
    keywords = [_STATEMENT_KEYWORDS, _KEYWORDS_BY_PARENT.get(node.kind, "")]
    while node.is_present:
        keywords.append(_KEYWORDS_BY_ANCESTOR.get(node.kind, ""))
        if node.is_body:
            break
        node = node.parent
    return " ".join(keywords)


# The attributes of Annex K by the required class of their prefix.
_ATTRIBUTES_BY_PREFIX = {
    "array": "first last length range component_size",
    "scalar type": """first last range image value min max pred succ width wide_image wide_value wide_width
        wide_wide_image wide_wide_value wide_wide_width base""",
    "discrete type": "pos val enum_rep enum_val first_valid last_valid",
    "modular type": "mod modulus",
    "float type": """digits adjacent ceiling compose copy_sign denorm exponent floor fraction leading_part machine
        machine_emax machine_emin machine_mantissa machine_overflows machine_radix machine_rounding machine_rounds model
        model_emin model_epsilon model_mantissa model_small remainder rounding safe_first safe_last scaling signed_zeros
        truncation unbiased_rounding""",
    "fixed type": "aft delta digits fore machine_overflows machine_radix machine_rounds round scale small",
    "access type": "storage_pool storage_size",
    "tagged type": "class external_tag",
    "type": """class size object_size alignment image read write input output put_image definite stream_size bit_order
        max_alignment_for_allocation max_size_in_storage_elements""",
    "scalar object": "valid enum_rep",
    "tagged object": "tag",
    "task object": "callable terminated identity storage_size",
    "object": """image access unchecked_access address size alignment old constrained first_bit last_bit position
        wide_image wide_wide_image has_same_storage overlaps_storage reduce""",
    "subprogram": "access address result",
    "entry": "count caller index",
    "exception": "identity",
    "unit": "address body_version partition_id version",
}
_STANDARD_ATTRIBUTES = dict.fromkeys(word for words in _ATTRIBUTES_BY_PREFIX.values() for word in words.split())
_GNAT_ATTRIBUTES = sorted(
    {*VALUE_ATTRIBUTES, *SUBPROGRAM_ATTRIBUTES, "unrestricted_access", "update"} - set(_STANDARD_ATTRIBUTES)
)


def collect_attributes(lookup_context: LookupContext, prefixes: list[Interpretation]) -> list[str]:
    """Return the standard attributes that apply to `prefixes` (all if the prefix is unknown), then GNAT's."""
    classes = [name for prefix in prefixes for name in _classify_prefix(lookup_context, prefix)] or list(
        _ATTRIBUTES_BY_PREFIX
    )
    return [
        *dict.fromkeys(word for name in classes for word in _ATTRIBUTES_BY_PREFIX.get(name, "").split()),
        *_GNAT_ATTRIBUTES,
    ]


def _classify_prefix(lookup_context: LookupContext, prefix: Interpretation) -> list[str]:
    entity = prefix.entity
    prefix_classes = []
    if isinstance(entity, Type) and prefix.kind == InterpretationKind.TYPE_MARK:
        prefix_classes += _classify_type(lookup_context, entity, "type")
    if prefix.is_value and prefix.type is not PROCEDURE_CALL:
        prefix_classes += _classify_type(lookup_context, get_dereferenced_type(prefix.type, lookup_context), "object")
    if entity is not None and prefix.is_callable:
        prefix_classes.append("entry" if entity.kind == EntityKind.ENTRY else "subprogram")
    elif prefix.kind == InterpretationKind.DEREFERENCE:
        prefix_classes.append("subprogram")
    elif entity is not None and prefix.kind == InterpretationKind.NAME:
        prefix_classes.append("exception" if entity.kind == EntityKind.EXCEPTION else "unit")
    return prefix_classes


def _classify_type(lookup_context: LookupContext, subtype: Type, role: str) -> list[str]:
    type_kind = get_type_kind(subtype, lookup_context)
    if type_kind == TypeKind.UNKNOWN:
        return list(_ATTRIBUTES_BY_PREFIX)
    classes = {
        "scalar": type_kinds.is_scalar(type_kind),
        "discrete": type_kinds.is_discrete(type_kind),
        "modular": type_kind == TypeKind.MODULAR,
        "float": type_kind == TypeKind.FLOAT,
        "fixed": type_kinds.is_fixed(type_kind),
        "access": type_kinds.is_access(type_kind),
        "tagged": is_tagged(subtype, lookup_context),
        "task": type_kind == TypeKind.TASK,
    }
    return [
        *(["array"] if type_kind == TypeKind.ARRAY else []),
        *(f"{name} {role}" for name in classes if classes[name]),
        role,
    ]
