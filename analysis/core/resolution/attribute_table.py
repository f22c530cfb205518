"""The types of the attributes of Annex K and of GNAT that need no dedicated resolution rule.

A type code is `T` (the type of the prefix), `T'Class`, `integer`, `real` or `access` (universal), `any`, `stream`,
`buffer`, a type of Standard, or `Unit:Type`.
"""

from typing import Final

_ATTRIBUTES_BY_TYPE: Final = {
    "integer": """
        address_size aft alignment bit bit_position component_size count default_bit_order descriptor_size digits emax
        finalization_size first_bit fore last_bit machine_emax machine_emin machine_mantissa machine_radix machine_size
        mantissa max_alignment_for_allocation max_integer_size max_interrupt_priority max_priority
        max_size_in_storage_elements maximum_alignment mechanism_code model_emin model_mantissa modulus object_size
        partition_id position range_length safe_emax scale size small_denominator small_numerator storage_size
        storage_unit stream_size system_allocator_alignment vads_size value_size wchar_t_size wide_wide_width wide_width
        width word_size enum_rep""",
    "real": "delta epsilon large model_epsilon model_small safe_first safe_large safe_last safe_small small",
    "standard:boolean": """
        atomic_always_lock_free callable constrained definite denorm elaborated enabled fast_math has_access_values
        has_discriminants has_tagged_values initialized library_level lock_free machine_overflows machine_rounds
        passed_by_reference preelaborable_initialization signed_zeros terminated unconstrained_array unsigned_base_range
        valid valid_scalars""",
    "standard:string": """
        body_version compiler_version external_tag image img target_name type_key universal_literal_string version""",
    "standard:wide_string": "wide_image",
    "standard:wide_wide_string": "wide_wide_image",
    "system:address": "address code_address pool_address",
    "system:bit_order": "bit_order default_scalar_storage_order scalar_storage_order",
    "system:any_priority": "priority",
    "system.aux_dec:type_class": "type_class",
    "system.storage_pools:root_storage_pool'class": "storage_pool",
    "ada.real_time:time_span": "relative_deadline",
    "ada.tags:tag": "tag",
    "ada.task_identification:task_id": "caller identity",
    "any": "abort_signal simple_storage_pool",
    "T": "at first_valid invalid_value last_valid loop_entry null_parameter old",
}

# Each key lists the parameter types, then the result type or `-` for a procedure.
_ATTRIBUTES_BY_PROFILE: Final = {
    "T T": """
        ceiling floor fraction machine machine_rounding model pred rounding succ truncation unbiased_rounding""",
    "T T T": "adjacent copy_sign max min remainder",
    "T integer T": "compose leading_part scaling",
    "T integer": "enum_rep exponent pos",
    "integer T": "enum_val fixed_value mod val",
    "real T": "integer_value round",
    "T standard:string": "image",
    "T standard:wide_string": "wide_image",
    "T standard:wide_wide_string": "wide_wide_image",
    "standard:string T": "value",
    "standard:wide_string T": "wide_value",
    "standard:wide_wide_string T": "wide_wide_value",
    "standard:string standard:boolean": "valid_value",
    "stream T -": "output read write",
    "stream T": "input",
    "buffer T -": "put_image",
    "system:address T": "deref",
    "standard:string T system.machine_code:asm_input_operand": "asm_input",
    "standard:string T system.machine_code:asm_output_operand": "asm_output",
    "integer system:address": "to_address",
    "any standard:boolean": "has_same_storage overlaps_storage restriction_set",
    "-": "elab_body elab_spec elab_subp_body",
}

VALUE_ATTRIBUTES: Final = {name: result for result, names in _ATTRIBUTES_BY_TYPE.items() for name in names.split()}
SUBPROGRAM_ATTRIBUTES: Final = {
    name: profile.split() for profile, names in _ATTRIBUTES_BY_PROFILE.items() for name in names.split()
}
# Attributes that are subprograms if the prefix is a type, and values if it is an object.
VALUE_OR_SUBPROGRAM_ATTRIBUTES: Final = frozenset(VALUE_ATTRIBUTES) & frozenset(SUBPROGRAM_ATTRIBUTES)
# Attributes whose prefix is a program unit or an entry, and is not a call.
UNIT_ATTRIBUTES: Final = frozenset(
    "address body_version caller code_address count elaborated index library_level mechanism_code partition_id "
    "result version".split()
)
