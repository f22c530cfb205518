"""The declarations and calls that must change with a subprogram's profile, and the references that prevent that."""

from collections.abc import Iterator

from adalyze.refactoring.fixes.common import find_declaration, get_complete_name, is_body_missing
from adalyze.refactoring.renaming.defaults import find_affected_instantiations
from adalyze.refactoring.renaming.occurrences import Occurrences
from adalyze.refactoring.renaming.sources import Sources
from adalyze.rewriting.errors import Reason, RefactoringError, create_node_reason, create_reason
from adalyze.syntax import nodes
from adalyze.syntax.ada_node import AdaNode
from adalyze.syntax.wrapping import unwrap, wrap

# Pragmas and aspects that bind a profile to code outside the analyzed sources.
_INTERFACING_ASPECTS = (
    "import",
    "export",
    "interface",
    "convention",
    "attach_handler",
    "interrupt_handler",
    "external",
)


class ProfileGroup:
    """A subprogram or entry with its overriding set, its renamings and its instances, which share one profile."""

    def __init__(self, name: nodes.Name) -> None:
        declaration = find_declaration(name)
        if declaration is None or not _is_callable(declaration.p_basic_decl):
            raise RefactoringError([create_reason(name, f"{name.text} is not a subprogram or an entry")])
        self.name = declaration.p_get_uninstantiated_node.cast(nodes.DefiningName)
        #: The first declarations.
        self.members = [self.name]
        #: The node that contains the parameters in each specification, body, stub and accept statement.
        self.specs: list[AdaNode] = []
        #: The complete name of the subprogram in each call.
        self.calls: list[nodes.Name] = []
        self.refusal_reasons: list[Reason] = []
        sources = Sources(name.unit.context)
        visited: set[AdaNode] = set()
        for member in self.members:
            if member not in visited:
                occurrences = Occurrences(sources, unwrap(member).symbol)
                occurrences.add_targets([unwrap(member)])
                overriding_set = [wrap(target).cast(nodes.DefiningName) for target in occurrences.targets]
                visited.update([member, *overriding_set])
                self.members += [related_name for related_name in overriding_set if related_name not in self.members]
                self.refusal_reasons += [
                    *occurrences.iter_uncertain_references(""),
                    *_check_default_actuals(occurrences),
                ]
                for related_name in overriding_set:
                    if related_name.unit not in sources.project_sources:
                        self._add_reason(
                            self.name, f"the profile must conform to that of {related_name.p_fully_qualified_name}"
                        )
                for occurrence in occurrences.target_names:
                    self._add_occurrence(get_complete_name(wrap(occurrence)).cast(nodes.Name))
        if len({len(get_parameter_names(spec)) for spec in self.specs}) > 1:
            self._add_reason(
                self.name, "a task or protected type implements this operation without its first parameter"
            )
        elif not self.specs:
            self._add_reason(self.name, "the declaration of its parameters is not in the project's sources")

    def _add_reason(self, node: AdaNode, message: str) -> None:
        self.refusal_reasons.append(create_reason(node, message))

    def _add_member(self, name: nodes.DefiningName | None, reference: AdaNode) -> None:
        """Add `name` as a member: renamings and instances have the parameters of their origin, in the same order."""
        if name is None or not _is_callable(name.p_basic_decl) or reference.cast(nodes.Name).p_is_dot_call():
            self._add_reason(reference, "this profile must conform to one that cannot change with it")
        elif (first_declaration := name.p_canonical_part().p_get_uninstantiated_node) not in self.members:
            self.members.append(first_declaration.cast(nodes.DefiningName))

    def _add_occurrence(self, name: nodes.Name) -> None:
        parent = name.parent
        if isinstance(parent, nodes.DefiningName):
            self._add_declaration_part(parent)
        elif isinstance(parent, nodes.RenamingClause | nodes.GenericSubpInstantiation):
            decl = parent if isinstance(parent, nodes.BasicDecl) else parent.parent_chain[1].cast(nodes.BasicDecl)
            if isinstance(decl, nodes.ObjectDecl):
                self.calls.append(name)
            else:
                self._add_member(decl.p_defining_name, name)
        elif isinstance(parent, nodes.RequeueStmt):
            self._add_reason(name, "a requeue statement requires the two profiles to conform")
        elif name.p_is_call:
            self.calls.append(name)
        elif isinstance(parent, nodes.PragmaArgumentAssoc):
            pragma = parent.parent_chain[2].cast(nodes.PragmaNode).f_id.text
            if pragma.lower().startswith(_INTERFACING_ASPECTS):
                self._add_reason(name, f"pragma {pragma} binds the profile to external code")
        elif isinstance(parent, nodes.AttributeRef):
            if parent.f_attribute.text.lower() not in ("result", "count", "caller", "elaborated", "old"):
                self._add_reason(name, f"'{parent.f_attribute.text} requires the profile to be unchanged")
        elif not isinstance(parent, nodes.EndName | nodes.DottedName | nodes.Subunit | nodes.NameList):
            is_resolved = next(
                ancestor for ancestor in name.parent_chain if ancestor.p_xref_entry_point
            ).p_resolve_names
            message = "is not called here, and must keep its profile" if is_resolved else "does not resolve here"
            self._add_reason(name, f"{name.text} {message}")

    def _add_declaration_part(self, name: nodes.DefiningName) -> None:
        decl = name.p_basic_decl
        parent = name.parent_chain[1]
        if name.text.startswith('"'):
            self._add_reason(name, "the parameters of an operator cannot be changed")
        elif isinstance(parent.parent, nodes.FormalSubpDecl):
            self._add_reason(name, "the actuals for this formal subprogram would have to change with it")
        elif is_body_missing(decl):
            self._add_reason(name, "its body is not among the sources")
        for aspect in (association for owner in (decl, parent.parent) for association in _get_aspects(owner)):
            if aspect.f_id.text.lower().startswith(_INTERFACING_ASPECTS):
                self._add_reason(aspect, f"aspect {aspect.f_id.text} binds the profile to external code")
        if isinstance(decl, nodes.SubpRenamingDecl | nodes.GenericSubpRenamingDecl):
            renamed = decl.f_renames.f_renamed_object
            self._add_member(None if isinstance(renamed, nodes.AttributeRef) else find_declaration(renamed), renamed)
        elif isinstance(decl, nodes.GenericSubpInstantiation):
            self._add_member(find_declaration(decl.f_generic_subp_name), decl.f_generic_subp_name)
        if isinstance(parent, nodes.AcceptStmtBody):
            self.specs.append(parent.parent_chain[1].cast(nodes.AcceptStmt).f_params)
        elif isinstance(parent, nodes.EntryBody):
            self.specs.append(parent.f_params)
        elif isinstance(parent, nodes.SubpSpec | nodes.EntrySpec):
            self.specs.append(parent)


def _get_aspects(decl: AdaNode | None) -> list[nodes.AspectAssoc]:
    return list(decl.f_aspects.f_aspect_assocs) if isinstance(decl, nodes.BasicDecl) and decl.f_aspects else []


def _is_callable(decl: nodes.BasicDecl) -> bool:
    generic_classes = nodes.GenericSubpDecl | nodes.GenericSubpInstantiation | nodes.GenericSubpRenamingDecl
    subprogram_classes = (
        nodes.ClassicSubpDecl | nodes.EntryDecl | nodes.BaseSubpBody | nodes.SubpBodyStub | nodes.GenericFormalSubpDecl
    )
    return isinstance(decl, generic_classes | subprogram_classes)


def _check_default_actuals(occurrences: Occurrences) -> Iterator[Reason]:
    for instantiation, actuals in find_affected_instantiations(occurrences, occurrences.symbol).items():
        defaults = [
            name
            for denoted, explicit_actual in actuals.values()
            if not explicit_actual.is_present
            for name in denoted or []
        ]
        if any(name in occurrences.targets for name in defaults):
            yield create_node_reason(instantiation, "this instantiation takes the subprogram as a default (is <>)")


def get_parameter_names(spec: AdaNode) -> list[nodes.DefiningName]:
    """Return the defining names of the parameters of `spec`, an item of `ProfileGroup.specs`."""
    params = next((child for child in spec.children if isinstance(child, nodes.Params)), None)
    return [name for param_spec in params.f_params for name in param_spec.f_ids] if params else []
