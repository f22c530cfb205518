"""Add, remove or reorder the parameters of a subprogram or entry, in every declaration and at every call."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, groupby
from typing import NamedTuple

from adalyze.analysis.context import get_program
from adalyze.analysis.flow.effects import EffectAnalysis
from adalyze.analysis.queries.aspects import find_aspect
from adalyze.analysis.queries.entry import get_tree_tables
from adalyze.analysis.queries.resolution import find_denoted_entity, quote_node
from adalyze.refactoring.fixes.common import find_declaration
from adalyze.refactoring.fixes.named_arguments import get_call_arguments
from adalyze.refactoring.fixes.profiles import ProfileGroup, get_parameter_names
from adalyze.rewriting.change import Change
from adalyze.rewriting.errors import Reason, RefactoringError, create_node_reason, create_reason, raise_if_reasons
from adalyze.rewriting.fragments import CodeFragment
from adalyze.rewriting.rewrite import Rewrite
from adalyze.rewriting.scopes import get_project_units
from adalyze.rewriting.verification.verifier import Verifier
from adalyze.rewriting.verification.violations import Allowance, Intent, parse_allowances
from adalyze.syntax import nodes
from adalyze.syntax.ada_node import AdaNode
from adalyze.syntax.node import NULL_NODE, Node
from adalyze.syntax.wrapping import unwrap, wrap


class _Call(NamedTuple):
    name: nodes.Name
    #: The CallExpr that has the actual parameters, or else the complete name of the subprogram.
    node: AdaNode
    formals: list[nodes.DefiningName]
    #: Keyed by parameter index. The prefix of a prefixed call is not included.
    arguments: dict[int, nodes.ParamAssoc]
    is_prefixed: bool

    @property
    def positional(self) -> dict[int, nodes.ParamAssoc]:
        return {index: argument for index, argument in self.arguments.items() if argument.f_designator is None}


def _iter_calls(profile_group: ProfileGroup) -> Iterator[_Call]:
    for name in profile_group.calls:
        node: AdaNode = name
        # The parentheses may also select a member of an entry family, or index the result.
        for kind in ("family_index", "call"):
            parent = node.parent
            if isinstance(parent, nodes.CallExpr) and parent.f_name == node and parent.p_kind == kind:
                if not parent.p_is_access_call and find_declaration(parent) == find_declaration(name):
                    node = parent
        is_call = isinstance(node, nodes.CallExpr) and node.p_kind == "call"
        pairs = (node.cast(nodes.Name) if is_call else name).p_call_params
        indexes = {pair.actual: index for index, pair in enumerate(pairs)}
        arguments = {indexes[argument.f_r_expr]: argument for argument in get_call_arguments(node if is_call else None)}
        is_prefixed = isinstance(name, nodes.DottedName) and indexes.get(name.f_prefix) == 0
        yield _Call(name, node, [pair.param for pair in pairs if pair.param], arguments, is_prefixed)


def _load_profile_group(subprogram: nodes.Name) -> tuple[ProfileGroup, list[str]]:
    """Return the ProfileGroup of `subprogram`, and the lower-case parameter names of that member of the group."""
    profile_group = ProfileGroup(subprogram)
    raise_if_reasons(profile_group.refusal_reasons)
    selected_spec = next(
        (spec for spec in profile_group.specs if profile_group.name.parent == spec), profile_group.specs[0]
    )
    return profile_group, [name.text.lower() for name in get_parameter_names(selected_spec)]


def _create_error(node: AdaNode, message: str) -> RefactoringError:
    return RefactoringError([create_reason(node, message)])


def _get_parameter_index(profile_group: ProfileGroup, names: list[str], parameter: str) -> int:
    if parameter.lower() not in names:
        raise _create_error(profile_group.name, f"{profile_group.name.text} has no parameter {parameter}")
    return names.index(parameter.lower())


def add_parameter(
    subprogram: nodes.Name, declaration: str, *, value: str | None = None, before: str | None = None
) -> Change:
    """Add the parameter `declaration`, such as "Verbose : Boolean := False", to `subprogram`.

    It is added last, or before the parameter named `before`. Each call passes `value`, which may be omitted if the
    parameter has a default. Raises RefactoringError.
    """
    context = subprogram.unit.context
    declaration_fragment = CodeFragment(context, "declaration", declaration, "param_spec")
    value_fragment = None if value is None else CodeFragment(context, "value", value, "expr")
    new_spec = declaration_fragment.root.cast(nodes.ParamSpec)
    profile_group, names = _load_profile_group(subprogram)
    name = new_spec.f_ids[0].text
    if len(new_spec.f_ids) > 1:
        raise _create_error(
            profile_group.name, f"the declaration must declare one parameter, not {len(new_spec.f_ids)}"
        )
    if new_spec.f_default_expr and isinstance(new_spec.f_mode, nodes.ModeOut | nodes.ModeInOut):
        raise _create_error(profile_group.name, f"{name} cannot have a default: its mode is not in (RM 6.1(19))")
    if name.lower() in names:
        existing_spec = _get_param_spec(get_parameter_names(profile_group.specs[0])[names.index(name.lower())])
        if _get_token_texts(existing_spec) == _get_token_texts(new_spec):
            return Change()
        raise _create_error(profile_group.name, f"{profile_group.name.text} already has a parameter {name}")
    if value_fragment is None and new_spec.f_default_expr is None and profile_group.calls:
        raise _create_error(profile_group.calls[0], f"this call needs a value for {name}, which has no default")
    if not names and not profile_group.calls and profile_group.name.p_basic_decl.p_is_compilation_unit_root:
        raise _create_error(profile_group.name, "this may be a main subprogram, which cannot have parameters")
    raise_if_reasons(_check_dependency_contracts(profile_group, name))
    position = len(names) if before is None else _get_parameter_index(profile_group, names, before)

    rewrite = context.rewrite()
    for spec in profile_group.specs:
        _insert_parameter(rewrite, spec, position, declaration_fragment.format_text(spec))
        # The with clauses of a specification also apply to its body.
        if all(
            first_declaration.unit is spec.unit for first_declaration in _get_first_declarations(profile_group, spec)
        ):
            declaration_fragment.add_with_clauses(rewrite, spec)
    for call in _iter_calls(profile_group):
        if call.is_prefixed and position == 0:
            raise _create_error(call.name, "the first parameter must stay the prefix of this call")
        _insert_argument(
            rewrite, call, position, name, value_fragment.format_text(call.name) if value_fragment else None
        )
        if value_fragment:
            value_fragment.add_with_clauses(rewrite, call.name)
    return _verify_change(profile_group, rewrite.finish())


def _check_dependency_contracts(profile_group: ProfileGroup, parameter: str) -> Iterator[Reason]:
    """A Depends aspect must list every parameter (SPARK RM 6.1.5), and only its author knows the new one's role."""
    for member in profile_group.members:
        entity = find_denoted_entity(unwrap(member), get_tree_tables(unwrap(member)))
        for aspect in ("depends", "refined_depends") if entity else ():
            if entity and (item := find_aspect(entity, aspect)):
                yield create_node_reason(item.node, f"this dependency contract would have to list {parameter}")


def _get_first_declarations(profile_group: ProfileGroup, spec: AdaNode) -> list[AdaNode]:
    name = spec.f_subp_name if isinstance(spec, nodes.SubpSpec) else None
    first = find_declaration(name) if name else None
    return [first] if first else [] if isinstance(spec, nodes.EntrySpec) else [profile_group.name]


def _get_token_texts(node: AdaNode) -> list[str]:
    return [token.text.lower() for token in node.tokens if not token.is_trivia]


def _get_param_spec(parameter: nodes.DefiningName) -> nodes.ParamSpec:
    return parameter.parent_chain[2].cast(nodes.ParamSpec)


class _Item(NamedTuple):
    """The template and the arguments for one parameter specification or actual parameter."""

    template: str
    fillers: Sequence[AdaNode | str]


def _create_param_spec(names: Sequence[nodes.DefiningName]) -> _Item:
    """Return a parameter specification for `names`, a subset of the names of an existing specification."""
    spec = _get_param_spec(names[0])
    if list(names) == list(spec.f_ids):
        return _Item("{}", [spec])
    rest = spec.text[len(spec.f_ids.text) :].replace("{", "{{").replace("}", "}}")
    return _Item(", ".join(["{}"] * len(names)) + rest, names)


def _insert_parameter(rewrite: Rewrite, spec: AdaNode, position: int, text: str) -> None:
    parameters = get_parameter_names(spec)
    if not parameters:
        if isinstance(spec, nodes.EntryCompletionFormalParams):
            rewrite.replace(spec, f"({text})")
        else:
            anchor = spec.f_subp_name if isinstance(spec, nodes.SubpSpec) else spec
            rewrite.replace(anchor or spec, "{} ({})", anchor or spec, text)
    elif position == len(parameters):
        rewrite.insert_after(_get_param_spec(parameters[-1]), text)
    else:
        next_spec = _get_param_spec(parameters[position])
        names, split_index = list(next_spec.f_ids), parameters[position].child_index
        if split_index:
            items = [
                _create_param_spec(names[:split_index]),
                _Item("{}", [text]),
                _create_param_spec(names[split_index:]),
            ]
            _replace_items(rewrite, [next_spec], items)
        else:
            rewrite.insert_before(next_spec, text)


def _insert_argument(rewrite: Rewrite, call: _Call, position: int, name: str, value: str | None) -> None:
    later_arguments = {index: argument for index, argument in call.positional.items() if index >= position}
    source_arguments = sorted(call.arguments.values(), key=lambda argument: argument.child_index)
    if value is None:
        for index, argument in later_arguments.items():
            rewrite.replace(argument, "{} => {}", call.formals[index].text, argument.f_r_expr)
    elif not source_arguments:
        rewrite.replace(call.node, "{} ({} => {})", call.node, name, value)
    else:
        if isinstance(source_arguments[0].f_r_expr, nodes.CondExpr | nodes.QuantifiedExpr | nodes.DeclExpr):
            rewrite.replace(
                source_arguments[0].f_r_expr, "({})", source_arguments[0].f_r_expr
            )  # Only a sole argument may omit them (RM 4.5.7(7)).
        if later_arguments:
            rewrite.insert_before(later_arguments[position], value)
        else:
            rewrite.insert_after(source_arguments[-1], "{} => {}", name, value)


def remove_parameter(subprogram: nodes.Name, parameter: str, *, allow: Iterable[str] = ()) -> Change:
    """Remove `parameter`, which no body may use, from `subprogram`, and its argument from each call.

    Raises RefactoringError, also if an argument or an evaluated default may have a side effect, unless `allow` has
    "dropped-effects".
    """
    profile_group, names = _load_profile_group(subprogram)
    index = _get_parameter_index(profile_group, names, parameter)
    context = subprogram.unit.context
    units, calls = get_project_units(context), list(_iter_calls(profile_group))
    rewrite = context.rewrite()
    removed_arguments = {call.arguments[index]: None for call in calls if index in call.arguments}
    reasons = list(_check_controlling_parameter(profile_group, index))
    for name in (get_parameter_names(spec)[index] for spec in profile_group.specs):
        rewrite.remove(name)
        for use in (
            (reference.ref for reference in name.p_find_all_references(units)) if find_declaration(name) == name else ()
        ):
            ancestors = use.parent_chain
            is_argument = isinstance(ancestors[1], nodes.PragmaArgumentAssoc)
            pragma = ancestors[3].cast(nodes.PragmaNode).f_id.text.lower() if is_argument else ""
            if pragma in ("unreferenced", "unused", "unmodified", "warnings"):
                rewrite.remove(ancestors[3] if len(ancestors[2]) == 1 or pragma == "warnings" else ancestors[1])
            elif not isinstance(ancestors[1], nodes.DefiningName) and not any(
                ancestor in removed_arguments for ancestor in ancestors
            ):
                reasons.append(create_reason(use, f"{use.text} is used here"))
    reasons += [
        create_reason(checked_call.name, "the parameter is the prefix of this call")
        for checked_call in calls
        if checked_call.is_prefixed and not index
    ]
    for argument in removed_arguments:
        rewrite.remove(argument)
    allowances, effects = parse_allowances(allow), EffectAnalysis(get_program(context))
    for call in calls if Allowance.dropped_effects not in allowances else ():
        default = _get_evaluated_expression(call, index) if index not in call.arguments else NULL_NODE
        if default.is_present and effects.find_effect(default, get_tree_tables(default)):
            message = f"this call evaluates the default {quote_node(default)}, which may have a side effect"
            reasons.append(create_reason(call.name, f"{message} [{Allowance.dropped_effects}]"))
    raise_if_reasons(reasons)
    return _verify_change(profile_group, rewrite.finish(), allowances)


def _get_evaluated_expression(call: _Call, index: int) -> Node:
    """Return the argument or default that `call` evaluates for the parameter at `index` (RM 6.4(10))."""
    if index in call.arguments:
        return unwrap(call.arguments[index].f_r_expr)
    is_defaulted = index < len(call.formals) and (index > 0 or not call.is_prefixed)
    return unwrap(_get_param_spec(call.formals[index])).f_default_expr if is_defaulted else NULL_NODE


def _check_controlling_parameter(profile_group: ProfileGroup, index: int) -> Iterator[Reason]:
    for spec in profile_group.specs:
        if isinstance(spec, nodes.SubpSpec) and (tagged_type := spec.p_primitive_subp_tagged_type()):
            parameter = get_parameter_names(spec)[index]
            type_expr = _get_param_spec(parameter).f_type_expr
            indication = (
                type_expr if isinstance(type_expr, nodes.SubtypeIndication) else type_expr.find(nodes.SubtypeIndication)
            )
            subtype = indication.p_designated_type_decl if indication else None
            if subtype and subtype.p_canonical_type() == tagged_type.p_canonical_type():
                yield create_reason(parameter, f"calls dispatch on {parameter.text}")


def reorder_parameters(subprogram: nodes.Name, order: Sequence[str], *, allow: Iterable[str] = ()) -> Change:
    """Reorder the parameters of `subprogram` to `order`, which must list each name once. Raises RefactoringError.

    Positional arguments are reordered too, or become named if an omitted argument would precede them. Unless `allow`
    has "reordered-effects", an argument or default with a side effect keeps its order with any that it can affect.
    """
    profile_group, names = _load_profile_group(subprogram)
    indexes = [_get_parameter_index(profile_group, names, name) for name in order]
    if sorted(indexes) != list(range(len(names))):
        raise _create_error(profile_group.name, f"the order must name each of the {len(names)} parameters once")
    if indexes == sorted(indexes):
        return Change()
    rewrite = subprogram.unit.context.rewrite()
    for spec in profile_group.specs:
        parameters = get_parameter_names(spec)
        name_groups = [list(names) for _, names in groupby((parameters[index] for index in indexes), _get_param_spec)]
        slots = list(dict.fromkeys(map(_get_param_spec, parameters)))
        _replace_items(rewrite, slots, [_create_param_spec(name_group) for name_group in name_groups])
    calls = list(_iter_calls(profile_group))
    allowances, effects = parse_allowances(allow), EffectAnalysis(get_program(subprogram.unit.context))
    raise_if_reasons(
        create_reason(call.name, "the first parameter must stay the prefix of this call")
        for call in calls
        if call.is_prefixed and indexes[0]
    )
    if Allowance.reordered_effects not in allowances:
        raise_if_reasons(reason for call in calls for reason in _check_evaluation_order(call, indexes, effects))
    for call in calls:
        positional = call.positional
        reordered_indexes = [index for index in indexes if index in positional]
        positional_order = [index for index in indexes if index or not call.is_prefixed]
        arguments = []
        for position, index in enumerate(reordered_indexes):
            can_stay_positional = reordered_indexes[: position + 1] == positional_order[: position + 1]
            named_argument = _Item("{} => {}", [call.formals[index].text, positional[index].f_r_expr])
            arguments.append(_Item("{}", [positional[index]]) if can_stay_positional else named_argument)
        _replace_items(rewrite, list(positional.values()), arguments)
    return _verify_change(profile_group, rewrite.finish(), allowances | {Allowance.reordered_effects})


def _replace_items(rewrite: Rewrite, slots: Sequence[AdaNode], items: Sequence[_Item]) -> None:
    """Replace the list items `slots` by `items`, of which there may be more."""
    for slot, (template, fillers) in zip(slots, items, strict=False):
        if list(fillers) != [slot]:
            rewrite.replace(slot, template, *fillers)
    for template, fillers in items[len(slots) :]:
        rewrite.insert_after(slots[-1], template, *fillers)


def _check_evaluation_order(call: _Call, indexes: list[int], effects: EffectAnalysis) -> Iterator[Reason]:
    """The evaluation order is unspecified (RM 6.4(10)), but in practice it depends on the order of the parameters."""
    expressions = {index: node for index in indexes if (node := _get_evaluated_expression(call, index)).is_present}
    if not any(effects.find_effect(node, get_tree_tables(node)) for node in expressions.values()):
        return
    summaries = {index: effects.summarize(node, get_tree_tables(node)) for index, node in expressions.items()}
    for first, second in combinations(summaries, 2):
        pair = summaries[first], summaries[second]
        if first > second and any(
            one.effects and (other.effects or other.reads or other.has_indirect_read)
            for one, other in (pair, pair[::-1])
        ):
            names = f"{quote_node(expressions[second])} and {quote_node(expressions[first])}"
            message = f"{names} would be evaluated in another order, and one may have a side effect"
            yield create_reason(call.name, f"{message} [{Allowance.reordered_effects}]")


def _verify_change(
    profile_group: ProfileGroup, change: Change, allowances: frozenset[Allowance] = frozenset()
) -> Change:
    """Return `change` after verifying it. Raises RefactoringError.

    A new profile may conflict with a homograph, capture the calls of an overload, or start or cease to override.
    """
    verifier = Verifier(profile_group.name.unit.context, change.file_changes, Intent(allowances))
    verifier.verify_change()
    new_group = ProfileGroup(wrap(verifier.node_map.find_new_node(unwrap(profile_group.name))).cast(nodes.DefiningName))
    if _get_dispatching_signature(new_group) != _get_dispatching_signature(profile_group):
        raise _create_error(
            profile_group.name, "the new profile would change what this subprogram overrides or dispatches on"
        )
    return change


def _get_dispatching_signature(profile_group: ProfileGroup) -> list[str]:
    tagged_types = [
        spec.p_primitive_subp_tagged_type() for spec in profile_group.specs if isinstance(spec, nodes.SubpSpec)
    ]
    return sorted(
        declaration.p_canonical_fully_qualified_name
        for declaration in (*profile_group.members, *tagged_types)
        if declaration
    )
