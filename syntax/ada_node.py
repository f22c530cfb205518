"""The base class of the public node classes."""

import os
import sys
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from typing import TYPE_CHECKING, Any, ClassVar, TextIO, overload

from adalyze.lexer.positions import Sloc, SlocRange
from adalyze.syntax import fields as node_fields, node_classes, printing
from adalyze.syntax.comments import find_leading_comments, find_trailing_comment
from adalyze.syntax.field import Field
from adalyze.syntax.kind_set import KindSet
from adalyze.syntax.kinds import CLASS_NAMES
from adalyze.syntax.node import Node
from adalyze.syntax.root_properties import RootProperties
from adalyze.syntax.token import Token, create_sloc_range
from adalyze.syntax.token_help import TOKEN_HELP
from adalyze.syntax.wrapping import (
    CLASSES,
    create_field_reader,
    get_rebindings,
    unwrap,
    wrap,
    wrap_children,
    wrap_descendants,
    wrap_optional,
    wrap_parent,
)
lazy from adalyze.analysis.unit import AnalysisUnit
lazy from adalyze.syntax.highlighting import format_html

type NodeFilter = type[AdaNode] | Sequence[type[AdaNode]] | Callable[[Any], object]

Token.__doc__ = Token.__doc__ or TOKEN_HELP


class _ClassProperty:
    """A class-level property that, when read from a node, first checks that the node is not stale."""

    def __init__(self, getter: Callable[[Any], object]) -> None:
        self.getter = getter
        self.__doc__ = getter.__doc__

    def __get__(self, node: AdaNode | None, owner: type) -> object:
        if node is not None:
            unwrap(node)
        return self.getter(owner)


if TYPE_CHECKING:
    class_property = property
else:
    class_property = _ClassProperty


class AdaNode(RootProperties):
    """Any node of a syntax tree.

    `len`, iteration and indexing apply to the children, with None for an absent child. A node is always truthy. Nodes
    are interned: two accesses to one node return the same object. A node in a generic instance, or inherited by a
    derived type, is a different object from the original node. After its unit is reloaded, every member raises
    StaleReference.
    """

    __slots__ = ()

    # Set by the generated classes.
    _kinds: ClassVar[KindSet] = node_classes.ADA_NODE
    _field_names: ClassVar[tuple[str, ...]] = ()
    _field_types: ClassVar[dict[str, str]] = {}
    _is_token: ClassVar[bool] = False
    _dump_name: ClassVar[str] = "AdaNode"

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        class_namespace = vars(cls)
        if "_kinds" not in class_namespace:
            return
        first_kind = cls._kinds.members[0]
        if CLASS_NAMES[first_kind] == cls.__name__:
            CLASSES[first_kind] = cls
        if "_dump_name" not in class_namespace:
            cls._dump_name = cls.__name__
        cls._field_names = class_namespace.get("__match_args__", cls._field_names)
        cls._define_fields(class_namespace.get("_field_types", {}))

    @classmethod
    def _define_fields(cls, types: dict[str, str]) -> None:
        """Define a property for each field in `types`. A field that is not among the children returns None."""
        for name, annotation in types.items():
            field = getattr(node_fields, name.removeprefix("f_").upper(), None)
            reader = create_field_reader(field or Field(name, {}))
            setattr(cls, name, property(reader, doc=f"A field: {annotation}."))

    @property
    def kind_name(self) -> str:
        """The name of the node's class, such as "ObjectDecl"."""
        unwrap(self)
        return type(self).__name__

    @class_property
    def is_list_type(self) -> bool:
        """Whether the node is a list. This is also readable on a class."""
        return all(kind in node_classes.ADA_LIST for kind in self._kinds.members)

    @property
    def is_token_node(self) -> bool:
        """Whether the node is one token, such as an identifier or a literal."""
        unwrap(self)
        return self._is_token

    @property
    def is_synthetic(self) -> bool:
        """Whether the node was created by semantic analysis and has no source text."""
        unwrap(self)
        return False

    @property
    def is_ghost(self) -> bool:
        """Whether the node has no token, such as an empty list or an absent keyword."""
        node = unwrap(self)
        return node.last < node.first

    @property
    def unit(self) -> AnalysisUnit:
        """The analysis unit that contains the node."""
        return unwrap(self).tree.unit

    @property
    def parent(self) -> AdaNode | None:
        """The parent node; None for the root."""
        return wrap_parent(self)

    def parents(self, with_self: bool = True) -> list[AdaNode]:
        """Return the ancestors up to the root, starting with this node if `with_self` is true."""
        chain: list[AdaNode] = []
        node: AdaNode | None = self
        while node is not None:
            chain.append(node)
            node = node.parent
        return chain if with_self else chain[1:]

    @property
    def parent_chain(self) -> list[AdaNode]:
        """This node and its ancestors, up to the root."""
        return self.parents()

    @property
    def children(self) -> list[AdaNode | None]:
        """The fields or elements in order, with None for an absent field."""
        return wrap_children(self)

    @property
    def child_index(self) -> int:
        """The 0-based index among the parent's children; 0 for the root."""
        return unwrap(self).child_index

    @property
    def previous_sibling(self) -> AdaNode | None:
        """The parent's child before this one; None if there is none or it is absent."""
        return self._get_sibling(-1)

    @property
    def next_sibling(self) -> AdaNode | None:
        """The parent's child after this one; None if there is none or it is absent."""
        return self._get_sibling(+1)

    def _get_sibling(self, step: int) -> AdaNode | None:
        parent, index = self.parent, self.child_index + step
        return parent[index] if parent is not None and 0 <= index < len(parent) else None

    @property
    def token_start(self) -> Token:
        """The node's first token. For a ghost, the token that follows it."""
        node = unwrap(self)
        return Token(node.tree, node.first, False)

    @property
    def token_end(self) -> Token:
        """The node's last token. For a ghost, the token that follows it."""
        node = unwrap(self)
        return Token(node.tree, max(node.first, node.last), False)

    @property
    def tokens(self) -> Iterator[Token]:
        """The tokens and trivia from `token_start` to `token_end`."""
        return self.token_start.range_until(self.token_end)

    @property
    def leading_comments(self) -> list[Token]:
        """The comments directly above the node, in source order.

        They are the consecutive comment-only lines that end on the line before the node. A blank line ends the
        sequence. A node that is not the first on its line has no leading comments.
        """
        return [] if self.is_ghost else find_leading_comments(self.token_start)

    @property
    def trailing_comment(self) -> Token | None:
        """The comment on the node's last line, if only whitespace, a comma or a semicolon is between the two."""
        return None if self.is_ghost else find_trailing_comment(self.token_end)

    @property
    def sloc_range(self) -> SlocRange:
        """The source range of the node."""
        node = unwrap(self)
        return create_sloc_range(node.tree.tokens, *node.span)

    @property
    def text(self) -> str:
        """The source from the node's first token to its last, comments included."""
        return unwrap(self).text

    @property
    def image(self) -> str:
        """The node's `repr`: its class, name and source range, and the locations of its generic instantiations."""
        return printing.format_image(self)

    @property
    def entity_repr(self) -> str:
        """The same as `image`."""
        return printing.format_image(self)

    @property
    def full_sloc_image(self) -> str:
        """The location prefix for a message about the node: "pkg.ads:5:7: "."""
        return f"{os.path.basename(unwrap(self).tree.filename)}:{self.sloc_range.start}: "

    def lookup(self, sloc: Sloc) -> AdaNode | None:
        """Return the innermost node of this subtree whose range contains `sloc`; None if it is outside this node."""
        node = unwrap(self)
        if sloc not in self.sloc_range:
            return None
        offset = node.tree.tokens.get_offset(sloc.line, sloc.column)
        while True:
            if node.is_list:
                indexes = range(node.child_count)
                index = bisect_right(indexes, offset, key=partial(_get_item_end, node))
                candidates = [node.get_child(index)] if index in indexes else []
            else:
                candidates = node.children
            for child in candidates:
                start, end = child.span
                if start <= offset < end:
                    node = child
                    break
            else:
                return wrap(node, get_rebindings(self))

    def iter_fields(self) -> Iterator[tuple[str, AdaNode | None]]:
        """Yield the name and value of each field, in order. A list has no fields."""
        return zip(self._field_names, self.children, strict=False)

    @overload
    def findall[NodeT: AdaNode](self, ast_type_or_pred: type[NodeT], **fields: object) -> list[NodeT]: ...
    @overload
    def findall(self, ast_type_or_pred: NodeFilter, **fields: object) -> list[AdaNode]: ...
    def findall(self, ast_type_or_pred: Any, **fields: object) -> list[Any]:
        """Return the descendants that match `ast_type_or_pred`: a class, a sequence of classes or a predicate.

        The nodes are in pre-order. Each keyword in `fields` names a member and its required value.
        """
        if not fields and isinstance(ast_type_or_pred, type) and issubclass(ast_type_or_pred, AdaNode):
            return self._find_descendants(ast_type_or_pred._kinds)
        return list(self.finditer(ast_type_or_pred, **fields))

    @overload
    def find[NodeT: AdaNode](self, ast_type_or_pred: type[NodeT], **fields: object) -> NodeT | None: ...
    @overload
    def find(self, ast_type_or_pred: NodeFilter, **fields: object) -> AdaNode | None: ...
    def find(self, ast_type_or_pred: Any, **fields: object) -> Any:
        """Return the first node that `findall` would return, or None."""
        return next(self.finditer(ast_type_or_pred, **fields), None)

    @overload
    def finditer[NodeT: AdaNode](self, ast_type_or_pred: type[NodeT], **fields: object) -> Iterator[NodeT]: ...
    @overload
    def finditer(self, ast_type_or_pred: NodeFilter, **fields: object) -> Iterator[AdaNode]: ...
    def finditer(self, ast_type_or_pred: Any, **fields: object) -> Iterator[Any]:
        """Return an iterator over the nodes that `findall` would return."""
        unwrap(self)
        matches: Iterator[AdaNode]
        if callable(ast_type_or_pred) and not isinstance(ast_type_or_pred, type):
            matches = filter(ast_type_or_pred, self._iter_descendants())
        else:
            kinds = _get_kinds_of_classes(*_get_node_classes(ast_type_or_pred))  # type: ignore[arg-type]
            matches = iter(self._find_descendants(kinds))
        if fields:
            return (
                node for node in matches if all(_has_member_value(node, name, value) for name, value in fields.items())
            )
        return matches

    def _find_descendants(self, kinds: KindSet) -> list[AdaNode]:
        return wrap_descendants(self, kinds)

    def _iter_descendants(self) -> Iterator[AdaNode]:
        pending = self.children[::-1]
        while pending:
            if (node := pending.pop()) is not None:
                yield node
                pending += node.children[::-1]

    def is_a(self, *types: type) -> bool:
        """Whether the node is an instance of one of `types`."""
        unwrap(self)
        return isinstance(self, types)

    def cast[NodeT: AdaNode](self, type: type[NodeT]) -> NodeT:
        """Return the node, narrowed to `type` for type checkers. Raises AssertionError if it is not an instance."""
        unwrap(self)
        if not isinstance(self, type):
            raise AssertionError(f"{self!r} is not a {type.__name__}")
        return self

    def dump(self, indent: str = "", file: TextIO | None = None) -> None:
        """Print this subtree to `file`, by default standard output, with `indent` before each line."""
        (sys.stdout if file is None else file).writelines(printing.iter_dump_lines(self, indent))

    def dump_str(self) -> str:
        """Return the text that `dump` prints."""
        return "".join(printing.iter_dump_lines(self, ""))

    def to_data(self) -> dict[str, Any] | list[Any]:
        """Return this subtree as lists, and dictionaries from field name to child. Absent fields are omitted."""
        return printing.convert_to_data(self)

    def to_json(self) -> str:
        """Return the result of `to_data` as JSON."""
        return printing.format_json(self)

    def __bool__(self) -> bool:
        return True

    def __len__(self) -> int:
        return unwrap(self).child_count

    def __iter__(self) -> Iterator[AdaNode | None]:
        return iter(self.children)

    def __getitem__(self, index: int) -> AdaNode | None:
        if not isinstance(index, int):
            raise TypeError(f"a node index must be an integer, not {type(index).__name__}")
        return wrap_optional(unwrap(self).get_child(index), get_rebindings(self))

    def __repr__(self) -> str:
        return printing.format_image(self)

    def __copy__(self) -> AdaNode:
        return self

    def __deepcopy__(self, memo: object) -> AdaNode:
        return self

    def _repr_html_(self) -> str:
        return format_html(repr(self), [] if self.is_ghost else self.tokens)


class AdaList[Element: AdaNode](AdaNode):
    """A node whose children are any number of elements, none of them absent."""

    __slots__ = ()
    _kinds = node_classes.ADA_LIST

    if TYPE_CHECKING:

        def __iter__(self) -> Iterator[Element]: ...
        def __getitem__(self, index: int) -> Element: ...


def get_class_kinds(node_class: type[AdaNode]) -> KindSet:
    """Return the kinds of the nodes that are instances of `node_class`."""
    return node_class._kinds


@lru_cache(maxsize=1024)
def _get_kinds_of_classes(*classes: type[AdaNode]) -> KindSet:
    return KindSet(*{kind for node_class in classes for kind in node_class._kinds.members})


def _get_item_end(items: Node, index: int) -> int:
    return items.get_child(index).span[1]


def _get_node_classes(node_filter: object) -> tuple[type[AdaNode], ...]:
    classes = tuple(node_filter) if isinstance(node_filter, Sequence | set | frozenset) else (node_filter,)
    if not all(isinstance(candidate, type) and issubclass(candidate, AdaNode) for candidate in classes):
        raise TypeError(f"expected a node class, a sequence of node classes or a predicate, not {node_filter!r}")
    return classes


def _has_member_value(node: AdaNode, member: str, expected: object) -> bool:
    actual = getattr(node, member, None)
    return actual.match(expected) if isinstance(actual, Token) else actual is not None and bool(actual == expected)
