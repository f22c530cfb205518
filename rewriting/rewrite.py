"""Records edits against unchanged trees."""

import os
from bisect import bisect_left
from collections.abc import Iterator

from adalyze.analysis.context import AnalysisContext, find_preprocessor, get_version
from adalyze.analysis.queries.model import find_enclosing_unit
from adalyze.analysis.unit import AnalysisUnit
from adalyze.providers.base import normalize_unit_name
from adalyze.rewriting import lists
from adalyze.rewriting.change import Change
from adalyze.rewriting.errors import Reason, RefactoringError, create_offset_reason, raise_if_reasons
from adalyze.rewriting.file_change import FileChange
from adalyze.rewriting.insertions import AFTER, BEFORE, create_insertion, get_anchor
from adalyze.rewriting.item_comments import get_commented_extent
from adalyze.rewriting.layout import Layout, get_extent
from adalyze.rewriting.removals import Removals
from adalyze.rewriting.splices import Renderer, Splice
from adalyze.rewriting.templates import (
    Excerpt,
    Filler,
    Template,
    bind_template,
    create_operation_template,
    get_adjacent_tokens,
    unwrap_source_node,
)
from adalyze.rewriting.text_edits import TextEdit
from adalyze.syntax import fields
from adalyze.syntax.ada_node import AdaNode
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import Node
from adalyze.syntax.tree import Tree
from adalyze.syntax.wrapping import create_stale_error, get_tree
lazy from adalyze.rewriting.with_clauses import is_unit_mentioned, iter_with_clause_splices


class _FileEdits:
    def __init__(self, tree: Tree) -> None:
        self.layout = Layout(tree.tokens)
        # Dictionaries deduplicate an edit that is recorded twice, such as through two instances of a generic.
        self.replacements: dict[tuple[Node, Template], None] = {}
        self.removals: dict[Node, None] = {}
        #: The spans of removed nodes with the comments that are deleted or moved with them.
        self.commented_extents: set[tuple[int, int]] = set()
        self.insertions: list[tuple[Node, int, Template]] = []
        self.with_names_by_unit: dict[Node, dict[str, str]] = {}

    def iter_splices(self, all_removed_nodes: set[Node]) -> Iterator[Splice]:
        layout = self.layout
        removed_nodes = {
            get_anchor(node, BEFORE) if lists.find_list_item(node).is_present and not lists.is_list(node) else node
            for node in self.removals
        }
        lists_with_removals = {node.parent for node in removed_nodes}
        substitutes: dict[Node, list[Template]] = {}
        for anchor, side, template in sorted(self.insertions, key=lambda insertion: -insertion[1]):
            if anchor in removed_nodes:
                substitutes.setdefault(anchor, []).append(template)
            else:
                yield create_insertion(layout, anchor, side, template, anchor.parent not in lists_with_removals)
        # An item that is inserted next to a removed item replaces it.
        for anchor, (first_template, *other_templates) in substitutes.items():
            yield Splice(*get_extent(anchor), first_template)
            yield from (create_insertion(layout, anchor, AFTER, template, False) for template in other_templates)
        lists_with_insertions = {anchor.parent for anchor, _, _ in self.insertions}
        clauses = list(self._iter_with_clause_splices(all_removed_nodes))
        yield from clauses
        yield from Removals(
            layout, removed_nodes - substitutes.keys(), lists_with_insertions, self.commented_extents
        ).iter_splices(sorted({clause.start for clause in clauses}))
        for node, template in self.replacements:
            is_operand = node.is_expr or node.kind == NodeKind.PARAM_ASSOC
            adjacent_tokens = get_adjacent_tokens(layout.tokens, node.first, node.last) if is_operand else None
            rank = len(node.tree.kinds) - node.row if node.last >= node.first else 0
            if lists.is_list(node) and not node.children:
                yield create_insertion(layout, node, AFTER, template)
            else:
                yield Splice(
                    *get_extent(node),
                    template,
                    " " * (node.last < node.first),
                    adjacent_tokens=adjacent_tokens,
                    rank=rank,
                )

    def _iter_with_clause_splices(self, all_removed_nodes: set[Node]) -> Iterator[Splice]:
        if self.with_names_by_unit:
            for unit, names in self.with_names_by_unit.items():
                missing_names = [
                    name for key, name in names.items() if not is_unit_mentioned(unit, key, all_removed_nodes)
                ]
                yield from iter_with_clause_splices(self.layout, unit, missing_names)


class Rewrite:
    """Records edits of a context's units, which `finish` combines into one Change. Created by `context.rewrite()`.

    The trees are unchanged until the change is applied, so edits can be recorded during a traversal.

    A template is Ada text with the placeholders of `str.format`: `{}`, `{0}` or `{name}`. A placeholder's argument is a
    node, a string, or a list of them. It is parenthesized where precedence requires, and reindented for its new
    location. Edits inside an argument node are applied to the copied text; other overlapping edits are an error.
    """

    def __init__(self, context: AnalysisContext) -> None:
        self._context = context
        self._files: dict[Tree, _FileEdits] = {}
        self._trees: set[Tree] = set()
        self._new_files: dict[Tree, Template] = {}
        self._version = get_version(context)

    def replace(self, node: AdaNode, template: str | AdaNode, /, *fillers: Filler, **named: Filler) -> None:
        """Replace `node` by `template`, formatted with `fillers` and `named`."""
        edits, target = self._prepare_edit(node)
        pieces = self._bind_template(template, fillers, named)
        operation = target.parent
        if target == operation.get_field(fields.OP) and operation.kind in (NodeKind.BIN_OP, NodeKind.RELATION_OP):
            # The new operator may have another precedence, so the operands are substituted again.
            target, pieces = operation, create_operation_template(operation, pieces)
        edits.replacements[target, pieces] = None

    def insert_before(self, node: AdaNode, template: str | AdaNode, /, *fillers: Filler, **named: Filler) -> None:
        """Insert `template` before the list item `node`, with a separator or on a separate line.

        If `node` is a list, insert at its start.
        """
        edits, target = self._prepare_edit(node)
        edits.insertions.append((get_anchor(target, BEFORE), BEFORE, self._bind_template(template, fillers, named)))

    def insert_after(self, node: AdaNode, template: str | AdaNode, /, *fillers: Filler, **named: Filler) -> None:
        """Insert `template` after the list item `node`, with a separator or on a separate line.

        If `node` is a list, insert at its end.
        """
        edits, target = self._prepare_edit(node)
        edits.insertions.append((get_anchor(target, AFTER), AFTER, self._bind_template(template, fillers, named)))

    def remove(self, node: AdaNode, *, with_comments: bool = False) -> None:
        """Remove `node` with its separator, and with its lines if they contain no other code.

        Removing the last item of a list also removes the parentheses, or the enclosing clause or declaration. The last
        statement or component is replaced by `null;`. `with_comments` also deletes the comment lines that describe only
        this declaration, statement or clause. If a template copies `node`, they move with it.
        """
        edits, target = self._prepare_edit(node)
        edits.removals[target] = None
        if with_comments and (item := _find_removed_item(target)).is_present:
            edits.commented_extents.add(get_commented_extent(item, item))

    def create_file(
        self, filename: str | os.PathLike[str], template: str | AdaNode, /, *fillers: Filler, **named: Filler
    ) -> None:
        """Create the source `filename` with the text of `template`. Raises RefactoringError if it exists."""
        unit = self._context.get_from_file(filename)
        if os.path.lexists(unit.filename) or unit.text or get_tree(unit) in self._files:
            raise RefactoringError([Reason(unit.filename, 0, 0, "already exists")])
        tree = get_tree(unit)
        self._files[tree] = _FileEdits(tree)
        self._trees.add(tree)
        self._new_files[tree] = self._bind_template(template, fillers, named)

    def add_with_clause(self, where: AnalysisUnit | AdaNode, name: str) -> None:
        """Add a with clause for `name` to the unit that is or contains `where`, unless one already applies there."""
        root = where.root if isinstance(where, AnalysisUnit) else where
        if root is None:
            raise ValueError(f"where={where!r} has no source text")
        edits, unit = self._prepare_edit(root)
        if unit.kind == NodeKind.COMPILATION_UNIT_LIST and len(unit.children) == 1:
            unit = unit.children[0]
        unit = find_enclosing_unit(unit)
        if not unit.is_present:
            raise ValueError(f"where={where!r} does not identify exactly one compilation unit")
        edits.with_names_by_unit.setdefault(unit, {}).setdefault(normalize_unit_name(name), name)

    def finish(self, *, infer_line_length: bool = False) -> Change:
        """Return the Change for the recorded edits.

        With `infer_line_length`, a file for which the project sets no limit keeps to the one that its lines suggest.
        Raises RefactoringError if the edits overlap or the result does not parse.
        """
        files = [
            FileChange(edited_tree.unit, edits, None, infer_line_length)
            for edited_tree, edits in self._render_edits().items()
        ]
        raise_if_reasons(reason for file in files for reason in _check_inactive_text_preserved(file))
        return Change(files)

    def compute_edits(self) -> dict[str, list[TextEdit]]:
        """Return the recorded edits of each file, for `Change.from_edits`. Unlike `finish`, this parses nothing."""
        return {
            tree.filename: [edit._replace(text=str(edit.text)) for edit in edits]
            for tree, edits in self._render_edits().items()
        }

    def _render_edits(self) -> dict[Tree, list[TextEdit]]:
        self._check_trees_not_stale()
        removed_nodes = {node for edits in self._files.values() for node in edits.removals}
        moved_extents = self._collect_moved_extents(removed_nodes) if removed_nodes else {}
        splices = {tree: list(edits.iter_splices(removed_nodes)) for tree, edits in self._files.items()}
        for tree, template in self._new_files.items():
            splices[tree].append(Splice(0, 0, template, suffix="\n"))
        return Renderer(splices, moved_extents).render_edits()

    def _collect_moved_extents(self, removed_nodes: set[Node]) -> dict[Excerpt, tuple[int, int]]:
        """Return the extent with comments of each excerpt whose last node is removed from its location."""
        templates = [*self._new_files.values()]
        for edits in self._files.values():
            templates += (template for _, template in edits.replacements)
            templates += (template for _, _, template in edits.insertions)
        nodes_by_extent = {(node.tree, get_extent(node)): node for node in removed_nodes}
        placeholders = (piece for template in templates for piece in template if not isinstance(piece, str))
        moved_extents = {}
        for excerpt in (
            part for placeholder in placeholders for part in placeholder.parts if not isinstance(part, str)
        ):
            nodes = [nodes_by_extent.get((excerpt.tree, span)) for span in excerpt.node_spans]
            # The leading nodes may be replaced instead, as by a call of the subprogram that receives them.
            if nodes and (last := nodes[-1]) is not None:
                start, end = get_commented_extent(next(filter(None, nodes)), last)
                moved_extents[excerpt] = min(start, excerpt.start), end
                self._files[excerpt.tree].commented_extents.add((start, end))
        return moved_extents

    def _prepare_edit(self, node: AdaNode) -> tuple[_FileEdits, Node]:
        target = unwrap_source_node(node)
        if self._version != get_version(self._context):
            self._check_trees_not_stale()
        if target.tree not in self._files:
            if node.unit.context is not self._context:
                raise ValueError(f"node {node!r} belongs to another context")
            self._files[target.tree] = _FileEdits(target.tree)
            self._trees.add(target.tree)
        return self._files[target.tree], target

    def _bind_template(
        self, template: str | AdaNode, fillers: tuple[Filler, ...], named: dict[str, Filler]
    ) -> Template:
        pieces = bind_template(template, fillers, named)
        placeholders = (piece for piece in pieces if not isinstance(piece, str))
        self._trees.update(
            part.tree for placeholder in placeholders for part in placeholder.parts if not isinstance(part, str)
        )
        return pieces

    def _check_trees_not_stale(self) -> None:
        for tree in self._trees:
            if tree.is_stale:
                raise create_stale_error(tree)
        self._version = get_version(self._context)


def _find_removed_item(node: Node) -> Node:
    """Return the list item that is deleted with `node`: its clause or declaration, if it is the only name there."""
    item = lists.find_list_item(node)
    is_only_name = (
        item.parent.kind in (NodeKind.NAME_LIST, NodeKind.DEFINING_NAME_LIST) and item.parent.child_count == 1
    )
    return lists.find_list_item(item.parent.parent) if is_only_name else item


def _check_inactive_text_preserved(file: FileChange) -> Iterator[Reason]:
    """Yield a reason for each inactive preprocessor range that an edit deletes.

    No node represents that text, so its deletion cannot be intended.
    """
    preprocessor = find_preprocessor(file.unit.context, file.filename)
    text = file.old_source.text
    for start, end in preprocessor.inactive_ranges(text) if preprocessor else ():
        index = bisect_left(file.code_edits, start + 1, key=lambda edit: edit.end)
        edit: TextEdit | None = file.code_edits[index] if index < len(file.code_edits) else None
        if edit and edit.start < end and "".join(text[start:end].split()) not in "".join(edit.text.split()):
            yield create_offset_reason(
                file.old_tree, start, "the edit would delete lines of an inactive preprocessor branch"
            )
