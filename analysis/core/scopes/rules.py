"""The binding rules: the entities that each construct declares, where they become visible, and the region it opens."""

from typing import Final, final

from adalyze.analysis.core.model.entity_kinds import EntityKind
from adalyze.syntax import fields
from adalyze.syntax.field import Field
from adalyze.syntax.kind_set import KindSet
from adalyze.syntax.kinds import NODE_KINDS, NodeKind
from adalyze.syntax.node import Node


@final
class BindingRule:
    """The binding rule of a node kind. A path is a dot-separated list of field names without the `f_` prefix.

    entity_kind: the kind of the declared entity.
    names: the path to its defining name, or to a list of defining names.
    visible_after: the path to the part after which the name is no longer hidden (RM 8.3(16-18)); by default the
        whole construct.
    region: the space-separated paths to the declarations inside the construct; None if it opens no scope.
    """

    def __init__(
        self, entity_kind: EntityKind | None = None, names: str = "", visible_after: str = "", region: str | None = None
    ) -> None:
        self.entity_kind = entity_kind
        self.names = _parse_field_path(names)
        self.visible_after = _parse_field_path(visible_after)
        self.opens_scope = region is not None
        self.region = [_parse_field_path(part) for part in (region or "").split()]


def _parse_field_path(text: str) -> list[Field]:
    return [getattr(fields, name.upper()) for name in text.split(".") if name]


def _build_rule_table() -> list[BindingRule]:
    parameters = "subp_spec.subp_params.params"
    discriminants = "discriminants.discr_specs"
    concurrent = f"{discriminants} definition.public_part.decls definition.private_part.decls"
    package = "public_part.decls private_part.decls"
    body = "decls.decls stmts"
    subprogram = "subp_spec.subp_name"
    record = f"{discriminants} type_def.record_def.components type_def.record_extension.components"
    rules: list[tuple[list[NodeKind], BindingRule]] = [
        (
            [NodeKind.OBJECT_DECL, NodeKind.NO_TYPE_OBJECT_RENAMING_DECL, NodeKind.EXTENDED_RETURN_STMT_OBJECT_DECL],
            BindingRule(EntityKind.OBJECT, "ids"),
        ),
        ([NodeKind.PATTERN_BINDING_DECL], BindingRule(EntityKind.OBJECT, "name")),
        ([NodeKind.BINDING_CASE_STMT_ALTERNATIVE], BindingRule(region="choices")),
        ([NodeKind.NUMBER_DECL], BindingRule(EntityKind.NUMBER, "ids")),
        ([NodeKind.EXCEPTION_DECL], BindingRule(EntityKind.EXCEPTION, "ids")),
        ([NodeKind.PARAM_SPEC], BindingRule(EntityKind.PARAMETER, "ids")),
        ([NodeKind.COMPONENT_DECL], BindingRule(EntityKind.COMPONENT, "ids")),
        ([NodeKind.DISCRIMINANT_SPEC], BindingRule(EntityKind.DISCRIMINANT, "ids")),
        ([NodeKind.FOR_LOOP_VAR_DECL, NodeKind.ENTRY_INDEX_SPEC], BindingRule(EntityKind.LOOP_PARAMETER, "id")),
        ([NodeKind.LABEL_DECL], BindingRule(EntityKind.LABEL, "name")),
        ([NodeKind.NAMED_STMT_DECL], BindingRule(EntityKind.STATEMENT, "name")),
        ([NodeKind.ABSTRACT_STATE_DECL], BindingRule(EntityKind.STATE, "name", "name")),
        ([NodeKind.ASSERTION_LEVEL_DECL], BindingRule(EntityKind.ASSERTION_LEVEL, "name")),
        ([NodeKind.ENUM_LITERAL_DECL], BindingRule(EntityKind.LITERAL, "name")),
        (
            [NodeKind.CONCRETE_TYPE_DECL, NodeKind.FORMAL_TYPE_DECL],
            BindingRule(EntityKind.TYPE, "name", "name", record),
        ),
        (
            [NodeKind.INCOMPLETE_TYPE_DECL, NodeKind.INCOMPLETE_TAGGED_TYPE_DECL, NodeKind.INCOMPLETE_FORMAL_TYPE_DECL],
            BindingRule(EntityKind.TYPE, "name", "name", discriminants),
        ),
        ([NodeKind.SUBTYPE_DECL], BindingRule(EntityKind.TYPE, "name", "subtype", "")),
        (
            [NodeKind.TASK_TYPE_DECL, NodeKind.PROTECTED_TYPE_DECL],
            BindingRule(EntityKind.TYPE, "name", "name", concurrent),
        ),
        (
            [NodeKind.SINGLE_TASK_TYPE_DECL, NodeKind.SINGLE_PROTECTED_DECL],
            BindingRule(EntityKind.OBJECT, "name", "name", concurrent),
        ),
        ([NodeKind.ACCESS_TO_SUBP_DEF], BindingRule(region=parameters)),
        (
            [
                NodeKind.SUBP_DECL,
                NodeKind.ABSTRACT_SUBP_DECL,
                NodeKind.NULL_SUBP_DECL,
                NodeKind.EXPR_FUNCTION,
                NodeKind.SUBP_BODY_STUB,
            ],
            BindingRule(EntityKind.SUBPROGRAM, subprogram, "subp_spec", parameters),
        ),
        (
            [NodeKind.SUBP_RENAMING_DECL, NodeKind.CONCRETE_FORMAL_SUBP_DECL, NodeKind.ABSTRACT_FORMAL_SUBP_DECL],
            BindingRule(EntityKind.SUBPROGRAM, subprogram, region=parameters),
        ),
        ([NodeKind.SUBP_BODY], BindingRule(EntityKind.SUBPROGRAM, subprogram, "subp_spec", f"{parameters} {body}")),
        ([NodeKind.GENERIC_SUBP_INSTANTIATION], BindingRule(EntityKind.SUBPROGRAM, "subp_name")),
        ([NodeKind.ENTRY_DECL], BindingRule(EntityKind.ENTRY, "spec.entry_name", "spec", "spec.entry_params.params")),
        (
            [NodeKind.ENTRY_BODY],
            BindingRule(EntityKind.BODY, "entry_name", region=f"index_spec params.params.params {body}"),
        ),
        ([NodeKind.ACCEPT_STMT_BODY], BindingRule(EntityKind.BODY, "name")),
        ([NodeKind.ACCEPT_STMT, NodeKind.ACCEPT_STMT_WITH_STMTS], BindingRule(region="body_decl params.params.params")),
        (
            [NodeKind.PACKAGE_DECL],
            BindingRule(EntityKind.PACKAGE, "package_name", "package_name", f"aspects {package}"),
        ),
        (
            [NodeKind.GENERIC_PACKAGE_INSTANTIATION, NodeKind.PACKAGE_RENAMING_DECL],
            BindingRule(EntityKind.PACKAGE, "name"),
        ),
        ([NodeKind.PACKAGE_BODY], BindingRule(EntityKind.BODY, "package_name", region=body)),
        ([NodeKind.TASK_BODY, NodeKind.PROTECTED_BODY], BindingRule(EntityKind.BODY, "name", region=body)),
        (
            [NodeKind.PACKAGE_BODY_STUB, NodeKind.TASK_BODY_STUB, NodeKind.PROTECTED_BODY_STUB],
            BindingRule(EntityKind.BODY, "name"),
        ),
        (
            [NodeKind.GENERIC_PACKAGE_DECL],
            BindingRule(
                EntityKind.GENERIC_PACKAGE,
                "package_decl.package_name",
                "package_decl.package_name",
                "formal_part.decls",
            ),
        ),
        (
            [NodeKind.GENERIC_SUBP_DECL],
            BindingRule(
                EntityKind.GENERIC_SUBPROGRAM, f"subp_decl.{subprogram}", f"subp_decl.{subprogram}", "formal_part.decls"
            ),
        ),
        ([NodeKind.GENERIC_PACKAGE_INTERNAL], BindingRule(region=f"aspects {package}")),
        ([NodeKind.GENERIC_SUBP_INTERNAL], BindingRule(region=parameters)),
        ([NodeKind.GENERIC_PACKAGE_RENAMING_DECL], BindingRule(EntityKind.GENERIC_PACKAGE, "name")),
        ([NodeKind.GENERIC_SUBP_RENAMING_DECL], BindingRule(EntityKind.GENERIC_SUBPROGRAM, "name")),
        ([NodeKind.DECL_BLOCK, NodeKind.BEGIN_BLOCK], BindingRule(region=body)),
        ([NodeKind.FOR_LOOP_STMT, NodeKind.ITERATED_ASSOC], BindingRule(region="spec.var_decl")),
        (
            [NodeKind.PARALLEL_LOOP_STMT, NodeKind.PARALLEL_VALUE_SEQUENCE],
            BindingRule(region="chunk_spec.var_decl spec.var_decl spec.params"),
        ),
        ([NodeKind.PROCEDURAL_LOOP_STMT], BindingRule(region="spec.params")),
        ([NodeKind.QUANTIFIED_EXPR], BindingRule(region="loop_spec.var_decl")),
        ([NodeKind.DECL_EXPR], BindingRule(region="decls")),
        ([NodeKind.EXTENDED_RETURN_STMT], BindingRule(region="decl")),
        ([NodeKind.EXCEPTION_HANDLER], BindingRule(EntityKind.OBJECT, "exception_name", "handled_exceptions", "")),
    ]
    table = [BindingRule()] * (len(NODE_KINDS))
    for kinds, rule in rules:
        for kind in kinds:
            table[kind] = rule
    return table


BINDING_RULES: Final = _build_rule_table()  # By the code of a kind.
SCOPE_KINDS: Final = KindSet(*[kind for kind in NODE_KINDS if BINDING_RULES[kind].opens_scope])


def get_defining_names(decl: Node) -> list[Node]:
    rule = BINDING_RULES[decl.code]
    if rule.entity_kind is None:
        return []
    names = decl.follow_fields(rule.names)
    if names.kind == NodeKind.DEFINING_NAME:
        return [names]
    return names.children
