"""One Ada source, with lookup of its declarations and expressions by text."""

from contexts import create_context, get_unit

import adalyze


class TypedSource:
    def __init__(self, text, name="main.adb", **unit_specs):
        self.context = create_context({name: text} | {f"{unit}.ads": spec for unit, spec in unit_specs.items()})
        self.unit = get_unit(self.context, name)
        assert self.unit.diagnostics == []

    def get_decl(self, name, occurrence=0):
        """Return the declaration of `name`."""
        return self.get_node(name, adalyze.DefiningName, occurrence).p_basic_decl

    def get_node(self, text, node_class=adalyze.Expr, occurrence=0):
        """Return a node whose text is `text`. Defining names match only if `node_class` is DefiningName."""
        matches = [node for node in self.unit.root.findall(node_class) if node.text == text]
        if node_class is not adalyze.DefiningName:
            matches = [node for node in matches if not node.is_a(adalyze.DefiningName)]
            matches = [node for node in matches if not node.parent.is_a(adalyze.DefiningName)]
        return matches[occurrence]

    def get_type(self, subtype_mark):
        """Return the type declaration that `subtype_mark` denotes."""
        return self.get_node(subtype_mark).p_name_designated_type


def get_decl_name(decl):
    return None if decl is None else decl.p_defining_name.text


def get_decl_names(decls):
    return [get_decl_name(decl) for decl in decls]


def get_param_actual_texts(pairs):
    return [(pair.param.text, pair.actual.text) for pair in pairs]


def get_start_line(node):
    return node.sloc_range.start.line
