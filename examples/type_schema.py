"""Prints a JSON schema of a package's types: python type_schema.py PROJECT PACKAGE"""

import json
import sys

import adalyze as lal

spec = lal.open_project(sys.argv[1]).get_from_provider(sys.argv[2], lal.AnalysisUnitKind.unit_specification)
schema = {}
for decl in spec.root.findall((lal.ConcreteTypeDecl, lal.SubtypeDecl)):
    entry = schema.setdefault(decl.p_defining_name.text, {"description": decl.p_doc})
    if decl.p_is_discrete_type() and decl.p_is_static_decl():
        _, low, high = decl.p_discrete_range
        first, last = (low.p_eval_as_int, high.p_eval_as_int) if low else (0, high.p_eval_as_int - 1)
        names = [] if decl.p_is_char_type() else [item.text for item in decl.p_root_type().findall(lal.EnumLiteralDecl)]
        entry |= {"enum": names[first : last + 1]} if names else {"type": "integer", "minimum": first, "maximum": last}
    elif decl.p_is_record_type():
        parts = {name.text: part for shape in decl.p_shapes() for part in shape.components for name in part.f_ids}
        entry["properties"] = {name: {"title": part.p_type_expression.text} for name, part in parts.items()}
        for at in layout.findall(lal.ComponentClause) if (layout := decl.p_get_record_representation_clause()) else []:
            bits = [8 * at.f_position.p_eval_as_int + end.p_eval_as_int for end in at.f_range.f_range.children[::2]]
            entry["properties"][at.f_id.p_referenced_defining_name().text]["bits"] = bits
print(json.dumps({"$defs": schema}, indent=2))
