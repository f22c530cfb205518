"""The public enumerations. Each member is a string equal to its name, and `str` gives that name."""

from enum import StrEnum, auto


class _NameEnum(StrEnum):
    def __repr__(self) -> str:
        return repr(self.value)


class RefResultKind(_NameEnum):
    """The precision of a cross-reference result."""

    no_ref = auto()
    precise = auto()
    imprecise = auto()
    error = auto()


class CallExprKind(StrEnum):
    """The semantic kind of a CallExpr: a name followed by parentheses."""

    call = auto()
    array_slice = auto()
    array_index = auto()
    type_conversion = auto()
    family_index = auto()
    generalized_indexing = auto()


class CommentStyle(_NameEnum):
    """Where the documentation comment of a declaration is. `automatic` follows the layout around each declaration."""

    automatic = auto()
    before = auto()
    after = auto()


class GrammarRule(_NameEnum):
    """The grammar rule with which a text is parsed. `compilation_rule` parses a whole file."""

    compilation_rule = auto()
    compilation_unit_rule = auto()
    context_item_rule = auto()
    with_clause_rule = auto()
    use_clause_rule = auto()
    basic_decl_rule = auto()
    basic_decls_rule = auto()
    type_decl_rule = auto()
    object_decl_rule = auto()
    subp_decl_rule = auto()
    subp_spec_rule = auto()
    subp_body_rule = auto()
    param_spec_rule = auto()
    package_decl_rule = auto()
    package_body_rule = auto()
    generic_decl_rule = auto()
    generic_instantiation_rule = auto()
    aspect_spec_rule = auto()
    aspect_clause_rule = auto()
    pragma_rule = auto()
    type_expr_rule = auto()
    subtype_indication_rule = auto()
    stmt_rule = auto()
    stmts_rule = auto()
    expr_rule = auto()
    name_rule = auto()
    identifier_rule = auto()
    defining_name_rule = auto()
    aggregate_rule = auto()
    block_stmt_rule = auto()
    if_stmt_rule = auto()
    loop_stmt_rule = auto()
    case_stmt_rule = auto()
    call_stmt_rule = auto()
    assignment_stmt_rule = auto()
    return_stmt_rule = auto()
    handled_stmts_rule = auto()
    exception_handler_rule = auto()
    decl_part_rule = auto()
    recov_decl_part_rule = auto()
    subtype_decl_rule = auto()
    component_decl_rule = auto()
    expr_fn_rule = auto()
    body_rule = auto()


default_grammar_rule = GrammarRule.compilation_rule
