"""Generation of the public node classes."""

import re
import textwrap

from generator.properties import Member, load_members
from generator.schema import NodeClass

# Each module contains a class and its descendants, except those assigned to a later module.
MODULES = {
    "parts": ("AdaNode", "The nodes that are parts of other constructs: clauses, associations, profiles, keywords."),
    "lists": ("AdaList", "The list nodes."),
    "declarations": ("BasicDecl", "Declarations, other than types and bodies."),
    "type_declarations": ("BaseTypeDecl", "Declarations of types and subtypes."),
    "bodies": ("BodyNode", "Bodies and body stubs."),
    "expressions": ("Expr", "Expressions, other than names."),
    "names": ("Name", "Names and literals."),
    "statements": ("Stmt", "Statements."),
    "type_definitions": ("TypeDef", "Type definitions."),
}
HANDWRITTEN_CLASSES = ("AdaNode", "AdaList")
LINE_WIDTH = 120


def _format_docstring(text: str, indent: int) -> str:
    margin = " " * indent
    text = text.replace("\\", "\\\\")
    if "\n" not in text and indent + len(text) + 6 <= LINE_WIDTH:
        return f'{margin}"""{text}{" " * text.endswith(chr(34))}"""'
    paragraphs = []
    for paragraph in f'"""{text}'.split("\n\n"):
        fits = all(indent + len(line) <= LINE_WIDTH for line in paragraph.splitlines())
        paragraphs.append(paragraph if fits else textwrap.fill(paragraph, LINE_WIDTH - indent))
    return textwrap.indent("\n\n".join(paragraphs) + '\n"""', margin)


class ClassWriter:
    def __init__(self, root: NodeClass) -> None:
        self.root = root
        self.class_names = {node_class.name for node_class in root.get_hierarchy()}
        self.members = load_members(self.class_names)
        self.modules_by_class = dict.fromkeys(HANDWRITTEN_CLASSES, "adalyze.syntax.ada_node")
        classes_by_name = {node_class.name: node_class for node_class in root.get_hierarchy()}
        for module, (root_name, _) in MODULES.items():
            for node_class in classes_by_name[root_name].get_hierarchy():
                if node_class.name not in HANDWRITTEN_CLASSES:
                    self.modules_by_class[node_class.name] = f"adalyze.syntax.nodes.{module}"

    def generate_modules(self) -> dict[str, str]:
        """Return the source of each generated module, by path."""
        files = {f"syntax/nodes/{module}.py": self.generate_module(module) for module in MODULES}
        exports = [f"from {self.modules_by_class[name]} import {name}" for name in self.class_names]
        files["syntax/nodes/__init__.py"] = "\n".join(
            ['"""Every public node class."""', *exports, f"__all__ = {sorted(self.class_names)}"]
        )
        root_members = self.members["AdaNode"]
        root_lines = [
            "class RootProperties(NodeHandle):",
            '    """The properties of every node."""',
            "    __slots__ = ()",
        ]
        root_lines += map(self.generate_forwarder, root_members)
        files["syntax/root_properties.py"] = self.assemble_module("The base of AdaNode.", root_lines, root_members, [])
        return files

    def get_module_classes(self, module: str) -> list[NodeClass]:
        return [
            node_class
            for node_class in self.root.get_hierarchy()
            if self.modules_by_class[node_class.name] == f"adalyze.syntax.nodes.{module}"
        ]

    def generate_module(self, module: str) -> str:
        module_classes = self.get_module_classes(module)
        body = [line for member in module_classes for line in self.generate_class(member)]
        members = [member for node_class in module_classes for member in self.members[node_class.name]]
        return self.assemble_module(MODULES[module][1], body, members, module_classes)

    def assemble_module(self, doc: str, body: list[str], members: list[Member], module_classes: list[NodeClass]) -> str:
        """Return a module of `doc`, `body` and every import that it may need. ruff removes the unused imports."""
        defined = {member.name for member in module_classes}
        bases = {member.base.name for member in module_classes if member.base} - defined
        bases |= {member.element for member in module_classes if member.element}
        origins = {
            name: origin for member in members for name, origin in member.imports.items()
        } | self.modules_by_class
        code = re.sub(r'(?s)""".*?"""|call_property\([^\n]*|_field_types = [^\n]*', "", "\n".join(body))
        eager_imports = {"node_classes", "KindSet", "NodeKind", "Synthetic", "call_property", "check_node_argument"}
        identifiers = set(re.findall(r"\w+", code)) - defined - bases - eager_imports
        lazy_imports = [f"lazy from {origins[name]} import {name}" for name in sorted(identifiers & origins.keys())]
        return "\n".join(
            [
                f'"""{doc}"""',
                "# mypy: no-warn-return-any",
                "from adalyze.syntax import node_classes",
                "from adalyze.syntax.kind_set import KindSet",
                "from adalyze.syntax.kinds import NodeKind",
                "from adalyze.syntax.forwarding import call_property, check_node_argument",
                "from adalyze.syntax.synthetic import Synthetic",
                "from adalyze.syntax.wrapping import NodeHandle",
                *(f"from {self.modules_by_class[name]} import {name}" for name in sorted(bases)),
                *lazy_imports,
                *body,
            ]
        )

    def generate_class(self, node_class: NodeClass) -> list[str]:
        assert node_class.base
        bases = node_class.base.name + (f"[{node_class.element}]" if node_class.element else "")
        is_first_synthetic = node_class.synthetic and not node_class.base.synthetic
        constant = node_class.constant_name
        kinds = f"node_classes.{constant}" if node_class.subclasses else f"KindSet(NodeKind.{constant})"
        lines = [
            f"class {node_class.name}({'Synthetic, ' * is_first_synthetic}{bases}):",
            _format_docstring(node_class.doc, 4),
            f"    __slots__ = {'Synthetic._SLOTS' if is_first_synthetic else '()'}",
            f"    _kinds = {kinds}",
        ]
        if node_class.token and not node_class.base.token:
            lines.append("    _is_token = True")
        if node_class.dump:
            lines.append(f'    _dump_name = "{node_class.dump}"')
        if node_class.fields:
            type_ignore = "  # type: ignore[assignment, unused-ignore]" if node_class.base.child_names else ""
            lines.append(f"    __match_args__ = {tuple(node_class.child_names)}{type_ignore}")
        declared_types = node_class.declares | node_class.fields | dict.fromkeys(node_class.lacks, "None")
        field_types = {name: field_type.replace("?", " | None") for name, field_type in declared_types.items()}
        if field_types:
            lines.append(f"    _field_types = {field_types}")
        lines += (f"    {name}: {field_type}" for name, field_type in field_types.items())
        return [*lines, *map(self.generate_forwarder, self.members[node_class.name])]

    def generate_forwarder(self, member: Member) -> str:
        signature = ["self", *map(str, member.parameters)]
        arguments = []
        for name, annotation in ((parameter.name, parameter.annotation) for parameter in member.parameters):
            if (class_name := annotation.removesuffix(" | None")) in self.class_names:
                name = f'check_node_argument(self, "{member.name}", {name}, "{class_name}", {class_name != annotation})'
            arguments.append(name)
        argument_tuple = f"({', '.join(arguments)}{',' * (len(arguments) == 1)})"
        return "\n".join(
            [
                *([] if member.is_method else ["    @property"]),
                f"    def {member.name}({', '.join(signature)}) -> {member.result}:",
                _format_docstring(member.doc, 8),
                f'        return call_property(self, "{member.name}", "{member.function}", {argument_tuple})',
            ]
        )
