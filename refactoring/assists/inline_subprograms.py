"""When the name of a renamed subprogram can replace that of its renaming."""

import adalyze as ada
from adalyze.refactoring.assists.common import is_inside
from adalyze.refactoring.assists.expressions import get_call
from adalyze.refactoring.fixes.common import create_refusal


def _get_formal_names(spec: ada.BaseSubpSpec) -> list[ada.DefiningName]:
    return [name for parameter in spec.p_params for name in parameter.f_ids]


def _get_renamed_profile(renaming: ada.SubpRenamingDecl) -> ada.BaseSubpSpec:
    name = renaming.f_renames.f_renamed_object
    is_named = isinstance(name, ada.Identifier | ada.DottedName | ada.StringLiteral)
    subprogram = name.p_referenced_decl() if is_named else None
    spec = subprogram.p_subp_spec_or_null(True) if subprogram and subprogram.p_is_subprogram else None
    has_object_prefix = isinstance(name, ada.DottedName) and name.f_prefix.p_expression_type is not None
    if spec is None or has_object_prefix:
        raise create_refusal(name, "this is not the direct or expanded name of a declared subprogram")
    return spec


def check_subprogram_renaming(renaming: ada.SubpRenamingDecl, uses: list[ada.Name]) -> None:
    """Raise RefactoringError unless each of `uses` has the same meaning as a use of the renamed subprogram."""
    specs = (renaming.f_subp_spec, _get_renamed_profile(renaming))
    if renaming.p_previous_part() or any(spec.p_primitive_subp_tagged_type() for spec in specs):
        raise create_refusal(renaming, "a completion or a dispatching operation cannot be inlined")
    for call in map(get_call, uses):
        if call.p_is_dot_call():
            raise create_refusal(call, "the prefix of this call is its first argument")
        for pair in call.p_call_params if call.p_is_call else ():
            if pair.actual is None or not is_inside(pair.actual, call):
                raise create_refusal(call, "this call uses a default of the renaming")


def rename_selectors(rewrite: ada.Rewrite, renaming: ada.SubpRenamingDecl, use: ada.Name) -> None:
    """Give the named associations of the call `use` the formal parameter names of the renamed subprogram."""
    old_names, new_names = map(_get_formal_names, (renaming.f_subp_spec, _get_renamed_profile(renaming)))
    spellings = {old.text.casefold(): new.text for old, new in zip(old_names, new_names, strict=False)}
    call = get_call(use)
    for association in call.f_suffix.children if isinstance(call, ada.CallExpr) else ():
        if isinstance(association, ada.ParamAssoc) and (selector := association.f_designator):
            rewrite.replace(selector, spellings.get(selector.text.casefold(), selector.text))
