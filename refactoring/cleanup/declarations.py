"""A declared entity as text that can be deleted or moved: its parts, pragmas and representation clauses."""

from collections.abc import Collection, Iterable, Iterator
from functools import cached_property

import adalyze as ada
from adalyze.refactoring.fixes.common import create_refusal, find_declaration, get_simple_name

_WRAPPED_DECLARATIONS = (ada.GenericPackageInternal, ada.GenericSubpInternal, ada.SingleTaskTypeDecl)
_SUBPROGRAMS = (ada.ClassicSubpDecl, ada.BaseSubpBody, ada.SubpBodyStub)


class Declaration:
    """The entity whose first defining name is `name`, which is declared by an item of a declarative part."""

    def __init__(self, name: ada.DefiningName) -> None:
        self.name = name
        #: The defining name of each part, such as the specification and the body.
        self.part_names = [part for part in name.p_all_parts() if part] or [name]
        #: The declarative item of each part.
        self.items = [get_item(part) for part in self.part_names]

    @property
    def is_subprogram(self) -> bool:
        return isinstance(self.items[0], _SUBPROGRAMS)

    @cached_property
    def exported_names(self) -> list[ada.DefiningName]:
        """The names through which other code uses the entity: its own, and those of its enumeration literals."""
        is_type = isinstance(self.items[0], ada.BaseTypeDecl)
        literals = [literal for item in self.items if is_type for literal in item.findall(ada.EnumLiteralDecl)]
        return [*self.part_names, *(literal.f_name for literal in literals if literal.f_name)]

    def find_refusal(self) -> ada.Reason | None:
        """Return the reason why the text of the entity cannot be removed from its location, if there is one."""
        for item in self.items:
            if isinstance(item, ada.BodyStub):
                return ada.create_reason(item, f"the body of {self.name.text} is a subunit")
            if stub := item.find(ada.BodyStub):
                return ada.create_reason(stub, f"{self.name.text} contains the stub of a subunit")
            if item.unit.diagnostics:
                return ada.create_reason(item, "this file has a syntax error")
        item = self.items[0]
        needs_body = isinstance(item, ada.SubpDecl | ada.GenericSubpDecl) and not self.name.p_is_imported
        if needs_body and len(self.items) == 1:
            return ada.create_reason(self.name, f"the body of {self.name.text} is not among the sources")
        return None


def select_declaration(name: ada.AdaNode) -> Declaration:
    """Return the entity that `name` declares or denotes. Raises RefactoringError unless it is a declarative item."""
    if not isinstance(name, ada.Name):
        raise TypeError(f"name must be a Name, not {type(name).__name__}")
    first_name = find_declaration(get_simple_name(name) if isinstance(name, ada.DefiningName) else name)
    if first_name is None:
        raise create_refusal(name, f"{name.text} does not denote a declaration")
    first_name = first_name.p_get_uninstantiated_node.cast(ada.DefiningName)
    item = get_item(first_name)
    if not is_declarative_item(item):
        if isinstance(item.parent, ada.LibraryItem):
            cause = "is a library unit"
        elif isinstance(item, ada.ParamSpec):
            cause = "is a parameter: use remove-parameter"
        else:
            cause = "is part of another declaration or statement"
        raise create_refusal(first_name, f"{first_name.text} {cause}")
    return Declaration(first_name)


def get_item(name: ada.DefiningName) -> ada.AdaNode:
    """Return the entire declaration of `name`: for a generic unit, with its formal part."""
    declaration = name.p_basic_decl
    return declaration.parent_chain[1] if isinstance(declaration, _WRAPPED_DECLARATIONS) else declaration


def get_unit(node: ada.AdaNode) -> ada.CompilationUnit:
    return next(ancestor for ancestor in node.parent_chain if isinstance(ancestor, ada.CompilationUnit))


def is_declarative_item(item: ada.AdaNode) -> bool:
    """Return whether `item` is directly in a declarative part or package, and not in a task or protected unit."""
    ancestors = item.parent_chain[2:4]
    return (
        len(ancestors) == 2
        and isinstance(ancestors[0], ada.DeclarativePart)
        and not isinstance(ancestors[1], ada.TaskDef | ada.ProtectedDef | ada.ProtectedBody)
    )


def is_movable_item(item: ada.AdaNode) -> bool:
    """Return whether `item` is directly in the visible part of a non-generic library package."""
    if not is_declarative_item(item):
        return False
    part, package = item.parent_chain[2:4]
    return (
        isinstance(part, ada.PublicPart) and isinstance(package, ada.PackageDecl) and package.p_is_compilation_unit_root
    )


def is_visible_to_clients(item: ada.AdaNode) -> bool:
    """Return whether no private part, body or block contains `item`."""
    return not any(isinstance(ancestor, ada.BodyNode | ada.PrivatePart) for ancestor in item.parent_chain[1:])


def get_symbol(name: ada.AdaNode) -> str:
    """Return a spelling that is equal for a defining name and its references. "=" also declares "/=" (RM 6.6(6))."""
    symbol = name.text.strip('"').casefold()
    return "=" if symbol == "/=" else symbol


class Annotations:
    """The pragmas and representation clauses that apply to `declarations`."""

    def __init__(self, declarations: Iterable[Declaration]) -> None:
        #: For each pragma or clause, the first defining names of all entities to which it applies.
        self.targets: dict[ada.AdaNode, set[ada.AdaNode]] = {}
        #: For each identifier that names such an entity there, the entities that it denotes.
        self.target_names: dict[ada.AdaNode, set[ada.AdaNode]] = {}
        items = (item for declaration in declarations for item in declaration.items)
        regions = dict.fromkeys(item.parent_chain[3] for item in items if is_declarative_item(item))
        for region in regions:
            parts = (child for child in region.children if isinstance(child, ada.DeclarativePart))
            for item in (item for part in parts for item in part.f_decls):
                if isinstance(item, ada.PragmaNode | ada.AspectClause):
                    self._add_annotation(item)

    def _add_annotation(self, item: ada.PragmaNode | ada.AspectClause) -> None:
        names: list[ada.AdaNode | None]
        if isinstance(item, ada.PragmaNode):
            entities = [entity.p_canonical_part() for entity in item.p_associated_entities if entity]
            names = [argument.p_assoc_expr for argument in item.f_args]
        else:
            names = [item.find(ada.BaseId)]
            entities = [entity for name in names if name and (entity := find_declaration(name))]
        self.targets[item] = set(entities)
        for name in filter(None, names):
            if denoted := {entity for entity in entities if get_symbol(entity) == get_symbol(name)}:
                self.target_names[name] = {*denoted}

    def iter_removed_nodes(self, names: Collection[ada.AdaNode]) -> Iterator[ada.AdaNode]:
        """Yield each annotation that applies only to `names`, and each argument of another that denotes only them."""
        removed_items = {item for item, targets in self.targets.items() if targets and targets.issubset(names)}
        yield from (item for item in self.targets if item in removed_items)
        for name, targets in self.target_names.items():
            if targets.issubset(names) and removed_items.isdisjoint(name.parent_chain):
                yield name.parent_chain[1]


def remove_declarations(
    rewrite: ada.Rewrite, declarations: list[Declaration], annotations: Annotations
) -> list[ada.AdaNode]:
    """Remove `declarations` with their comments and annotations. Return the removed nodes."""
    part_names = {name for declaration in declarations for name in declaration.part_names}
    removed_nodes: dict[ada.AdaNode, None] = {}
    for declaration in declarations:
        for name, item in zip(declaration.part_names, declaration.items, strict=True):
            is_shared = isinstance(name.parent, ada.DefiningNameList) and not part_names.issuperset(name.parent)
            removed_nodes[name if is_shared else item] = None
    removed_nodes |= dict.fromkeys(annotations.iter_removed_nodes(part_names))
    outermost_nodes = [node for node in removed_nodes if removed_nodes.keys().isdisjoint(node.parent_chain[1:])]
    for node in outermost_nodes:
        rewrite.remove(node, with_comments=True)
    return outermost_nodes


def find_last_body_requirements(declarations: list[Declaration]) -> Iterator[tuple[Declaration, ada.Reason]]:
    """Yield a declaration for each library package whose body would be illegal without `declarations` (RM 7.2(4))."""
    removed = {declaration.items[0]: declaration for declaration in declarations}
    for unit in dict.fromkeys(item.p_enclosing_compilation_unit for item in removed):
        package = unit.p_decl if unit else None
        if not isinstance(package, ada.PackageDecl | ada.GenericPackageDecl):
            continue
        if package.p_has_aspect("Elaborate_Body"):
            continue
        causes = [
            next((removed[node] for node in reversed(item.parent_chain) if node in removed), None)
            for item in package.findall(ada.BasicDecl)
            if _requires_completion_in_body(item)
        ]
        if causes and all(causes) and (cause := causes[0]):
            message = f"without {cause.name.text}, the package would not allow its body (RM 7.2(4))"
            yield cause, ada.create_reason(cause.name, message)


def _requires_completion_in_body(item: ada.BasicDecl) -> bool:
    if isinstance(item, ada.PackageDecl | ada.GenericPackageDecl) or not is_declarative_item(item):
        return False
    names = item.p_defining_names
    return any(part and part.unit != item.unit for name in names[:1] if name for part in name.p_all_parts())
