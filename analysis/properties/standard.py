"""Package Standard and its types."""

from typing import cast

from adalyze.analysis.properties.adapters import get_node_tables, to_decl_node
from adalyze.analysis.properties.registry import node_method, node_property
from adalyze.analysis.queries.visibility import get_standard_scope
from adalyze.lexer.symbols import get_identifier_symbol
lazy from adalyze.analysis.context import get_standard_unit
lazy from adalyze.analysis.unit import AnalysisUnit
lazy from adalyze.syntax.ada_node import AdaNode
lazy from adalyze.syntax.nodes import BaseTypeDecl


@node_property("p_standard_unit")
def get_node_standard_unit(node: AdaNode) -> AnalysisUnit:
    """The unit of package Standard."""
    return get_standard_unit(node.unit.context)


@node_method("p_std_entity")
def find_standard_entity(node: AdaNode, sym: str) -> AdaNode | None:
    """The declaration named `sym` in package Standard, such as "Natural" or "Constraint_Error"."""
    entities = get_standard_scope(get_node_tables(node)).names.get(get_identifier_symbol(sym))
    return to_decl_node(entities[0]) if entities else None


@node_property("p_bool_type")
def get_boolean_type(node: AdaNode) -> BaseTypeDecl:
    """The declaration of Standard.Boolean."""
    return cast("BaseTypeDecl", find_standard_entity(node, "boolean"))


@node_property("p_int_type")
def get_integer_type(node: AdaNode) -> BaseTypeDecl:
    """The declaration of Standard.Integer."""
    return cast("BaseTypeDecl", find_standard_entity(node, "integer"))


@node_property("p_universal_int_type")
def get_universal_integer_type(node: AdaNode) -> BaseTypeDecl:
    """The declaration that represents the type of integer literals."""
    return cast("BaseTypeDecl", find_standard_entity(node, "universal_integer"))


@node_property("p_universal_real_type")
def get_universal_real_type(node: AdaNode) -> BaseTypeDecl:
    """The declaration that represents the type of real literals."""
    return cast("BaseTypeDecl", find_standard_entity(node, "universal_real"))


@node_property("p_std_char_type")
def get_character_type(node: AdaNode) -> BaseTypeDecl:
    """The declaration of Standard.Character."""
    return cast("BaseTypeDecl", find_standard_entity(node, "character"))


@node_property("p_std_wide_char_type")
def get_wide_character_type(node: AdaNode) -> BaseTypeDecl:
    """The declaration of Standard.Wide_Character."""
    return cast("BaseTypeDecl", find_standard_entity(node, "wide_character"))


@node_property("p_std_wide_wide_char_type")
def get_wide_wide_character_type(node: AdaNode) -> BaseTypeDecl:
    """The declaration of Standard.Wide_Wide_Character."""
    return cast("BaseTypeDecl", find_standard_entity(node, "wide_wide_character"))


@node_property("p_std_string_type")
def get_string_type(node: AdaNode) -> BaseTypeDecl:
    """The declaration of Standard.String."""
    return cast("BaseTypeDecl", find_standard_entity(node, "string"))


@node_property("p_std_wide_string_type")
def get_wide_string_type(node: AdaNode) -> BaseTypeDecl:
    """The declaration of Standard.Wide_String."""
    return cast("BaseTypeDecl", find_standard_entity(node, "wide_string"))


@node_property("p_std_wide_wide_string_type")
def get_wide_wide_string_type(node: AdaNode) -> BaseTypeDecl:
    """The declaration of Standard.Wide_Wide_String."""
    return cast("BaseTypeDecl", find_standard_entity(node, "wide_wide_string"))
