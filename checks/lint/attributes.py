"""Rules on the use of attributes, pragmas and aspects."""

from typing import Final

from adalyze.checks.lint.support.declarations import (
    SUBPROGRAMS,
    get_location,
    is_completion,
    mentions_symbol,
)
from adalyze.checks.lint.support.expressions import find_attribute_prefix, find_denoted_subtype
from adalyze.checks.lint.support.fixes import Violations, replace_with
from adalyze.checks.lint.support.names import fold_names, get_aspect_name, get_symbol
from adalyze.checks.lint.support.nesting import find_ancestor
from adalyze.checks.lint.support.preconditions import create_attribute_test
from adalyze.checks.preconditions import requires
from adalyze.checks.rules import Violation, rule
from adalyze.syntax import nodes as ada

# RM K.2 and Annex J.
_LANGUAGE_ATTRIBUTES: Final = frozenset(
    """access address adjacent aft alignment base bit_order body_version callable caller ceiling class component_size
    compose constrained copy_sign count definite delta denorm digits enum_rep enum_val exponent external_tag first
    first_bit first_valid floor fore fraction has_same_storage identity image index input last last_bit last_valid
    leading_part length machine machine_emax machine_emin machine_mantissa machine_overflows machine_radix
    machine_rounding machine_rounds max max_alignment_for_allocation max_size_in_storage_elements min mod model
    model_emin model_epsilon model_mantissa model_small modulus object_size old output overlaps_storage parallel_reduce
    partition_id pos position pred preelaborable_initialization priority put_image range read reduce relative_deadline
    remainder result round rounding safe_first safe_last scale scaling signed_zeros size small storage_pool storage_size
    stream_size succ tag terminated truncation unbiased_rounding unchecked_access val valid value version wide_image
    wide_value wide_wide_image wide_wide_value wide_wide_width wide_width width write""".split()
)
# RM Annex L, and the pragmas of Ada 83 and Ada 95 that later editions dropped.
_LANGUAGE_PRAGMAS: Final = frozenset(
    """admission_policy all_calls_remote assert assertion_policy asynchronous atomic atomic_components attach_handler
    conflict_check_policy controlled convention cpu default_storage_pool detect_blocking discard_names
    dispatching_domain elaborate elaborate_all elaborate_body export generate_deadlines import independent
    independent_components inline inspection_point interface interrupt_handler interrupt_priority linker_options list
    locking_policy memory_size no_return normalize_scalars optimize pack page partition_elaboration_policy
    preelaborable_initialization preelaborate priority priority_specific_dispatching profile pure queuing_policy
    relative_deadline remote_call_interface remote_types restrictions reviewable shared shared_passive storage_size
    storage_unit suppress system_name task_dispatching_policy unchecked_union unsuppress volatile
    volatile_components""".split()
)
_SPARK_ATTRIBUTES: Final = frozenset(
    """adjacent aft base ceiling component_size compose copy_sign delta denorm digits exponent first floor fore fraction
    last leading_part length machine machine_emax machine_emin machine_mantissa machine_overflows machine_radix
    machine_rounds max min model model_emin model_epsilon model_mantissa model_small modulus pos pred range remainder
    rounding safe_first safe_last scaling signed_zeros size small succ truncation unbiased_rounding val valid""".split()
)
_ATTRIBUTE_REFERENCES: Final = (ada.AttributeRef, ada.ReduceAttributeRef, ada.UpdateAttributeRef)
_SPARK_MODE_VALUES: Final = {"on": "True", "off": "False", "auto": None}

type _AttributeReference = ada.AttributeRef | ada.ReduceAttributeRef | ada.UpdateAttributeRef


def _is_forbidden(
    symbol: str, is_gnat_specific: bool, forbids_all: bool, forbidden: tuple[str, ...], allowed: tuple[str, ...]
) -> bool:
    symbols = (symbol, "gnat") if is_gnat_specific else (symbol,)
    return (forbids_all or not fold_names(forbidden).isdisjoint(symbols)) and fold_names(allowed).isdisjoint(symbols)


@rule(*_ATTRIBUTE_REFERENCES)
def forbidden_attributes(
    reference: _AttributeReference,
    *,
    all_: bool = False,
    forbidden: tuple[str, ...] = (),
    allowed: tuple[str, ...] = (),
) -> Violations:
    """Flags each attribute in `forbidden` or, with `all`, every attribute, except those in `allowed`.

    In either list, `GNAT` stands for all attributes that the language does not define.

    ```ada
    --  forbidden: [GNAT]
    Log (Count'Img);  -- flagged
    ```
    """
    attribute = reference.f_attribute
    symbol = get_symbol(attribute)
    if symbol and _is_forbidden(symbol, symbol not in _LANGUAGE_ATTRIBUTES, all_, forbidden, allowed):
        yield Violation(attribute, f"use of the attribute {attribute.text}", tag=symbol)


@rule(ada.PragmaNode)
def forbidden_pragmas(
    pragma: ada.PragmaNode, *, all_: bool = False, forbidden: tuple[str, ...] = (), allowed: tuple[str, ...] = ()
) -> Violations:
    """Flags each pragma in `forbidden` or, with `all`, every pragma, except those in `allowed`.

    In either list, `GNAT` stands for all pragmas that the language does not define.

    ```ada
    --  forbidden: [Suppress]
    pragma Suppress (Range_Check);  -- flagged
    ```
    """
    symbol = get_symbol(pragma.f_id)
    if _is_forbidden(symbol, symbol not in _LANGUAGE_PRAGMAS, all_, forbidden, allowed):
        yield Violation(pragma, f"use of the pragma {pragma.f_id.text}", tag=symbol)


@rule(ada.AspectAssoc)
def forbidden_aspects(
    aspect: ada.AspectAssoc, *, all_: bool = False, forbidden: tuple[str, ...] = (), allowed: tuple[str, ...] = ()
) -> Violations:
    """Flags each aspect in `forbidden` or, with `all`, every aspect, except those in `allowed`.

    A class-wide aspect, such as `Pre'Class`, is distinct from the specific one.

    ```ada
    --  forbidden: [Pack]
    type Flags is array (Color) of Boolean with Pack;  -- flagged
    ```
    """
    name = get_aspect_name(aspect)
    if _is_forbidden(name, False, all_, forbidden, allowed):
        yield Violation(aspect, f"use of the aspect {aspect.f_id.text}", tag=name)


@rule(*_ATTRIBUTE_REFERENCES)
def non_spark_attributes(reference: _AttributeReference) -> Violations:
    """Flags an attribute that is not among those that SPARK 2005 takes from Ada 95.

    ```ada
    Log (Integer'Image (Count));  -- flagged
    ```
    """
    attribute = reference.f_attribute
    if attribute and get_symbol(attribute) not in _SPARK_ATTRIBUTES:
        yield attribute, f"the attribute {attribute.text} is not in SPARK 2005"


@rule(ada.AttributeRef)
@requires(create_attribute_test("pos"))
def pos_on_enumeration_types(reference: ada.AttributeRef) -> Violations:
    """Flags 'Pos of an enumeration type, which makes the code depend on the order of its literals.

    ```ada
    Count := Color'Pos (Light);  -- flagged
    ```
    """
    if (subtype := find_denoted_subtype(find_attribute_prefix(reference, "pos"))) and subtype.p_is_enum_type():
        yield "'Pos of an enumeration type"


@rule(ada.CompilationUnit)
def spark_procedures_without_globals(unit: ada.CompilationUnit) -> Violations:
    """Flags the first declaration of a procedure that has SPARK_Mode On and no Global aspect.

    ```ada
    procedure Reset with SPARK_Mode => On;  -- flagged
    ```
    """
    if not (mentions_symbol(unit, "spark_mode") or (unit.p_decl or unit).p_has_spark_mode_on):
        return
    for specification in unit.findall(ada.SubpSpec):
        decl = specification.parent
        if isinstance(decl, (*SUBPROGRAMS, ada.GenericSubpInternal)) and specification.f_subp_returns is None:
            if decl.p_has_spark_mode_on and not is_completion(decl) and not decl.p_get_aspect("Global").exists:
                yield get_location(decl), "SPARK procedure has no Global aspect"


@rule(ada.PragmaNode, ada.AspectAssoc, has_fix=True)
def use_booleans_for_spark_mode(item: ada.PragmaNode | ada.AspectAssoc, *, all_: bool = False) -> Violations:
    """Flags SPARK_Mode with the value On, Off or Auto where a visible entity has that name.

    With `all`, these values are flagged everywhere. The fix substitutes True for On and False for Off. It is unsafe,
    because older compilers reject Boolean values.

    ```ada
    type Switch is (Off, On);
    procedure Reset with SPARK_Mode => On;  -- flagged
    ```
    """
    if get_symbol(item.f_id) != "spark_mode":
        return
    value = (
        item.f_expr if isinstance(item, ada.AspectAssoc) else item.f_args[0].p_assoc_expr if len(item.f_args) else None
    )
    if (
        isinstance(value, ada.Identifier)
        and get_symbol(value) in _SPARK_MODE_VALUES
        and (
            all_
            or value.p_all_env_elements(
                seq_from=find_ancestor(item, ada.BasicDecl) if isinstance(item, ada.AspectAssoc) else item
            )
        )
    ):
        literal = _SPARK_MODE_VALUES[get_symbol(value)]
        fix = replace_with(value, literal) if literal else None
        message = f"the SPARK_Mode value {value.text} can be confused with an entity"
        yield Violation(value, message, fix, fix_title=f"Replace with {literal}", is_unsafe=True)
