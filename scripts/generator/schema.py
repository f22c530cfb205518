"""The class hierarchy of syntax/nodes.yaml."""

import re
from pathlib import Path

import attrs
import yaml

ROOT = Path(__file__).resolve().parents[2]


@attrs.define(eq=False)
class NodeClass:
    name: str
    doc: str
    base: NodeClass | None
    abstract: bool = False
    synthetic: bool = False
    token: bool = False
    has_variants: bool = False
    dump: str | None = None
    element: str | None = None
    fields: dict[str, str] = attrs.Factory(dict)
    declares: dict[str, str] = attrs.Factory(dict)
    lacks: list[str] = attrs.Factory(list)
    subclasses: list[NodeClass] = attrs.Factory(list)

    @property
    def constant_name(self) -> str:
        return re.sub(r"(?<!^)(?=[A-Z])", "_", self.name).upper()

    @property
    def child_names(self) -> list[str]:
        inherited_names = self.base.child_names if self.base else []
        return [*(name for name in inherited_names if name not in self.fields), *self.fields]

    def get_hierarchy(self) -> list[NodeClass]:
        """Return this class and its descendants, in pre-order."""
        return [self, *(node_class for subclass in self.subclasses for node_class in subclass.get_hierarchy())]

    def get_concrete_classes(self) -> list[NodeClass]:
        return [node_class for node_class in self.get_hierarchy() if not node_class.abstract]


def load_schema() -> NodeClass:
    """Load syntax/nodes.yaml and return the root of the class hierarchy."""
    classes: dict[str, NodeClass] = {}
    text = (ROOT / "syntax" / "nodes.yaml").read_text(encoding="utf-8")
    for name, entry in yaml.load(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader)).items():
        base = classes[entry.pop("base")] if "base" in entry else None
        variants = entry.pop("variants", {})
        classes[name] = node_class = NodeClass(name, base=base, has_variants=bool(variants), **entry)
        node_class.subclasses += [NodeClass(variant, doc, node_class) for variant, doc in variants.items()]
        if base:
            base.subclasses.append(node_class)
    return classes["AdaNode"]
