"""The resolution rule for the definition of each aspect and for each argument of each pragma.

A rule is a type code of attribute_table.py, or one of:

    condition   any boolean expression           name        the name of an entity, with all its overloads
    value       an expression of any type        names       a tree of names, as in Global and Depends
    entity_type a value of the entity's type     component   a value of its component type
    attribute   a subprogram with the profile of the attribute of that name
    operation   a subprogram that operates on the type; `operations` is an aggregate of such subprograms
    cases       Contract_Cases                   variant     `Increases => X`, or `Ensures => X`
    exceptions  Exceptional_Cases                exits       Exit_Cases
    modifies    Modifies                         ghost       a condition, or an assertion level
    constructor Initialize and Super, on a constructor
    annotation  a value, or the name of an entity, or an identifier that denotes none
    identifier  identifiers that are specific to the aspect or pragma, and denote no entity

An unlisted aspect or pragma is not resolved: a compiler ignores an unrecognized pragma (RM 2.8(11)).
"""

from typing import Final

_ASPECTS_BY_RULE: Final = {
    "condition": """
        all_calls_remote always_terminates async_readers async_writers asynchronous atomic atomic_components
        constant_after_elaboration default_initial_condition disable_controlled discard_names dynamic_predicate
        effective_reads effective_writes elaborate_body exclusive_functions export extensions_visible favor_top_level
        full_access_only ghost_predicate import independent independent_components initial_condition inline
        inline_always interrupt_handler invariant lock_free no_caching no_controlled_parts no_elaboration_code_all
        no_inline no_return no_tagged_streams no_task_parts nonblocking pack persistent_bss post postcondition pre
        precondition predicate preelaborable_initialization preelaborate pure pure_function refined_post
        remote_access_type remote_call_interface remote_types shared shared_passive side_effects static
        static_predicate suppress_debug_info suppress_initialization thread_local_storage type_invariant
        unchecked_union universal_aliasing unmodified unreferenced unreferenced_objects volatile volatile_components
        volatile_full_access volatile_function yield allows_exit dynamic_elaboration extended_access
        first_controlling_parameter no_raise parallel_calls parallel_iterator program_exit relaxed_finalization
        unsigned_base_range""",
    "ghost": "ghost",
    "integer": """
        alignment component_size cpu interrupt_priority machine_radix max_entry_queue_depth max_entry_queue_length
        max_queue_length object_size priority secondary_stack_size size storage_size stream_size value_size""",
    "real": "small",
    "standard:string": """
        external_initialization external_name external_tag link_name linker_section obsolescent predicate_failure""",
    "system:address": "address",
    "system:bit_order": "bit_order scalar_storage_order",
    "ada.real_time:time_span": "relative_deadline",
    "value": "attach_handler default_storage_pool dispatching_domain simple_storage_pool storage_pool",
    "entity_type": "default_value",
    "component": "default_component_value",
    "name": "implicit_dereference iterator_element iterator_view part_of designated_storage_model model_of",
    "names": """
        abstract_state depends global initializes refined_depends refined_global refined_state relaxed_initialization
        stable_properties potentially_invalid""",
    "attribute": "input output put_image read write",
    "operation": """
        constant_indexing default_iterator destructor integer_literal real_literal string_literal variable_indexing""",
    "operations": "aggregate finalizable iterable storage_model_type",
    "cases": "contract_cases",
    "exceptions": "exceptional_cases",
    "exits": "exit_cases",
    "modifies": "modifies",
    "annotation": "annotate",
    "constructor": "initialize super",
    "variant": "subprogram_variant test_case",
}
ASPECT_RULES: Final = {name: rule for rule, names in _ASPECTS_BY_RULE.items() for name in names.split()}

# Each key lists the arguments in order, as `selector=rule`. The last rule applies to any further arguments.
_PRAGMAS_BY_SIGNATURE: Final = {
    "entity=name": """
        all_calls_remote asynchronous atomic atomic_components complex_representation controlled cpp_class
        cpp_constructor elaborate elaborate_all elaborate_body favor_top_level finalize_storage_only independent
        independent_components inline inline_always inline_generic inspection_point interrupt_handler keep_names
        no_heap_finalization no_inline no_return no_strict_aliasing no_tagged_streams ordered pack persistent_bss
        preelaborable_initialization preelaborate provide_shift_operators pure pure_function remote_access_type
        remote_call_interface remote_types shared shared_passive simple_storage_pool_type suppress_debug_info
        suppress_initialization thread_local_storage unchecked_union universal_aliasing unmodified unreferenced
        unreferenced_objects unused volatile volatile_components volatile_full_access weak_external part_of
        first_controlling_parameter no_raise unsigned_base_range
        linker_constructor linker_destructor no_component_reordering no_elaboration_code_all
        ada_05 ada_2005 ada_12 ada_2012 ada_2022 implementation_defined share_generic universal_data
        disable_atomic_synchronization enable_atomic_synchronization cuda_device cuda_global""",
    "form=identifier name=name": "component_alignment",
    "task_type=name top_guard=integer": "task_storage",
    "on=name": "discard_names",
    "check=condition message=standard:string": """
        assert assert_and_cut assume compile_time_error compile_time_warning loop_invariant post post_class
        postcondition pre pre_class precondition refined_post initial_condition""",
    "name=identifier check=condition message=standard:string": "check",
    "entity=name check=condition message=standard:string": "invariant predicate type_invariant type_invariant_class",
    "convention=identifier entity=name external_name=standard:string link_name=standard:string": """
        convention export external import interface""",
    "entity=name external_name=standard:string link_name=standard:string": "interface_name",
    "entity=name section=standard:string target=standard:string": "linker_alias linker_section",
    "entity=name attribute_name=standard:string info=value": "machine_attribute",
    "internal=name external=identifier parameter_types=names result_type=name =identifier": """
        export_function import_function""",
    "internal=name external=identifier parameter_types=names =identifier": """
        export_procedure export_valued_procedure import_procedure import_valued_procedure""",
    "internal=name =identifier": "common_object export_object implemented import_object psect_object",
    "entity=name message=standard:string": "predicate_failure",
    "=condition": """
        async_readers async_writers constant_after_elaboration effective_reads effective_writes extensions_visible
        no_caching volatile_function always_terminates default_initial_condition program_exit side_effects""",
    "=ghost": "ghost",
    "=exceptions": "exceptional_cases",
    "=exits": "exit_cases",
    "=modifies": "modifies",
    "=variant": "subprogram_variant",
    "entity=name read=name write=name": "stream_convert",
    "check=identifier on=name": "suppress unsuppress",
    "=name reason=standard:string": "warnings style_checks obsolescent",
    "=integer": """
        cpu interrupt_priority priority secondary_stack_size storage_size max_entry_queue_length max_queue_length""",
    "=standard:string": "ident linker_options task_name",
    "=standard:duration": "time_slice",
    "=ada.real_time:time_span": "relative_deadline",
    "=value": "default_storage_pool dispatching_domain task_info",
    "=name =value": "attach_handler",
    "=identifier =integer": "priority_specific_dispatching",
    "=names": "abstract_state depends global initializes refined_depends refined_global refined_state",
    "=cases": "contract_cases",
    "increases=value decreases=value structural=value": "loop_variant",
    "name=standard:string mode=identifier requires=condition ensures=condition": "test_case",
    "=identifier =identifier entity=annotation =annotation": "annotate",
}
PRAGMA_ARGUMENT_RULES: Final = {
    name: [(argument.partition("=")[0], argument.partition("=")[2]) for argument in arguments.split()]
    for arguments, names in _PRAGMAS_BY_SIGNATURE.items()
    for name in names.split()
}
# Pragmas that follow a subprogram declaration and are resolved like its aspects.
CONTRACT_PRAGMAS: Final = frozenset(
    """
    always_terminates contract_cases depends exceptional_cases exit_cases global modifies post post_class postcondition
    pre pre_class precondition program_exit subprogram_variant test_case""".split()
)

# Pragmas whose names are resolved at the end of the enclosing declaration list, like those of an aspect.
DEFERRED_PRAGMAS: Final = frozenset(["initial_condition", "initializes", "refined_state"])
