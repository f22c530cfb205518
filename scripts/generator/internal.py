"""Generation of the node kinds, node classes and field accessors of the internal, compiled node."""

from generator.schema import NodeClass


def generate_kinds(root: NodeClass) -> str:
    concrete_classes = root.get_concrete_classes()
    return "\n".join(
        [
            '"""One kind for each concrete node class."""',
            "from enum import IntEnum",
            "from typing import Final",
            "class NodeKind(IntEnum):",
            '    """The value is the code that a tree stores. The kinds of one class have consecutive codes."""',
            "    NULL = 0",
            *(f"    {node_class.constant_name} = {code}" for code, node_class in enumerate(concrete_classes, 1)),
            "NODE_KINDS: Final = tuple(NodeKind)",
            f"CLASS_NAMES: Final[tuple[str, ...]] = {('Null', *(node_class.name for node_class in concrete_classes))}",
        ]
    )


def generate_node_classes(root: NodeClass) -> str:
    lines = [
        '"""The kinds of each node class that has subclasses."""',
        "from typing import Final",
        "from adalyze.syntax.kind_set import create_kind_range",
        "from adalyze.syntax.kinds import NodeKind",
    ]
    for node_class in root.get_hierarchy():
        if node_class.subclasses:
            first, last = (
                node_class.get_concrete_classes()[0].constant_name,
                node_class.get_concrete_classes()[-1].constant_name,
            )
            lines.append(f"{node_class.constant_name}: Final = create_kind_range(NodeKind.{first}, NodeKind.{last})")
    return "\n".join(lines)


def _group_kinds_by_field(root: NodeClass) -> dict[str, dict[int, list[str]]]:
    """Map each field to the kinds that have it, grouped by the number of fields that follow it."""
    fields: dict[str, dict[int, list[str]]] = {}
    for node_class in root.get_concrete_classes():
        for distance, name in enumerate(reversed(node_class.child_names)):
            fields.setdefault(name, {}).setdefault(distance, []).append(f"NodeKind.{node_class.constant_name}")
    return dict(sorted(fields.items()))


def generate_fields(root: NodeClass) -> str:
    lines = [
        '"""Each field, for `Node.get_field`."""',
        "from typing import Final",
        "from adalyze.syntax.field import Field",
        "from adalyze.syntax.kinds import NodeKind",
    ]
    for name, kinds_by_distance in _group_kinds_by_field(root).items():
        entries = ", ".join(
            f"{distance}: [{', '.join(kinds)}]" for distance, kinds in sorted(kinds_by_distance.items())
        )
        lines.append(f'{name.removeprefix("f_").upper()}: Final = Field("{name}", {{{entries}}})')
    return "\n".join(lines)


ACCESSORS_HEADER = '''"""The field accessors and class predicates of the internal node."""
from typing import TYPE_CHECKING
from mypy_extensions import i16, mypyc_attr
from adalyze.syntax import fields
from adalyze.syntax.field import Field
if TYPE_CHECKING:
    from adalyze.syntax.node import Node

@mypyc_attr(acyclic=True)
class NodeAccessors:
    """The base of Node. `code` is the value of its NodeKind."""

    code: i16

    def read_field(self, field: Field) -> Node:
        raise NotImplementedError
'''


def generate_accessors(root: NodeClass) -> str:
    lines = [ACCESSORS_HEADER]
    for name in _group_kinds_by_field(root):
        field = name.removeprefix("f_").upper()
        lines.append(f"    @property\n    def {name}(self) -> Node:\n        return self.read_field(fields.{field})")
    codes = {node_class: code for code, node_class in enumerate(root.get_concrete_classes(), 1)}
    for node_class in root.get_hierarchy()[1:]:
        # A predicate for a keyword class (is_abstract, is_limited) would be mistaken for a semantic property.
        if node_class.subclasses and (not node_class.has_variants or node_class.name == "Op"):
            name = node_class.constant_name.lower().removeprefix("ada_").removesuffix("_node")
            concrete_classes = node_class.get_concrete_classes()
            condition = f"{codes[concrete_classes[0]]} <= self.code <= {codes[concrete_classes[-1]]}"
            lines.append(f"    @property\n    def is_{name}(self) -> bool:\n        return {condition}")
    return "\n".join(lines)
