"""Lists the subprograms that have no reference outside their own body: python dead_code.py PROJECT"""

import sys

import adalyze as lal

roots = [unit.root for unit in lal.open_project(sys.argv[1]).project_units() if unit.root]
referenced = set()
for name in (name for root in roots for name in root.findall(lal.BaseId) if not name.p_is_defining):
    if target := name.p_xref():
        target = target.p_get_uninstantiated_node
        owners = (body.p_defining_name for body in name.parents() if body.is_a(lal.BaseSubpBody))
        if not name.parent.is_a(lal.EndName) and all(owner.p_canonical_part() is not target for owner in owners):
            referenced.add(target)

for decl in (decl for root in roots for decl in root.findall((lal.SubpDecl, lal.BaseSubpBody))):
    # A dispatching call names an ancestor's operation, and a main program or an exported one is called from outside.
    if decl.p_canonical_part() is decl and not (decl.p_is_compilation_unit_root or decl.p_has_aspect("Export")):
        bases = [base.p_get_uninstantiated_node for base in (decl, *decl.p_base_subp_declarations())]
        if not any(base.p_defining_name in referenced or base.unit.root not in roots for base in bases):
            print(f"{decl.full_sloc_image}{decl.p_fully_qualified_name} is never used")
