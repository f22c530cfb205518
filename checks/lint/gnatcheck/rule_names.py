"""Converts GNATcheck's spellings of rule names, including the aliases of its versions before 23."""

from typing import Final

_FORMER_NAMES: Final = {
    "abstr-types": "abstract-type-declarations",
    "bool-relation-ops": "boolean-relational-operators",
    "contr-types": "controlled-type-declarations",
    "control-structure-nesting": "overly-nested-control-structures",
    "decl-blocks": "declarations-in-blocks",
    "default-par": "default-parameters",
    "derived-types": "non-tagged-derived-types",
    "discr-rec": "discriminated-records",
    "explicit-discrete-ranges": "explicit-full-discrete-ranges",
    "functionlike-procedures": "function-style-procedures",
    "global-loop-exit": "outer-loop-exits",
    "goto": "goto-statements",
    "implicit-in-parameter-mode": "implicit-in-mode-parameters",
    "ll-subpr": "library-level-subprograms",
    "local-pckg": "local-packages",
    "misnamed-identifiers": "identifier-suffixes",
    "missing-small-for-fixed-point-type": "implicit-small-for-fixed-point-types",
    "non-marked-begin-in-package-body": "uncommented-begin-in-package-bodies",
    "non-named-blocks-and-loops": "unnamed-blocks-and-loops",
    "one-entry-in-po": "multiple-entries-in-protected-definitions",
    "parameter-mode-ordering": "parameters-out-of-order",
    "positional-component-associations": "positional-components",
    "positional-generic-associations": "positional-generic-parameters",
    "positional-parameter-associations": "positional-parameters",
    "pragma-usage": "forbidden-pragmas",
    "predefined-exceptions": "raising-predefined-exceptions",
    "proper-returns": "improper-returns",
    "qualified-aggr": "non-qualified-aggregates",
    "restrict-name-space": "name-clashes",
    "simple-loop-exit-names": "expanded-loop-exit-names",
    "spark-attributes": "non-spark-attributes",
    "unconstr-array-return": "unconstrained-array-returns",
    "universl-ranges": "universal-ranges",
    "unreasonable-places-for-instantiations": "improperly-located-instantiations",
    "use-pckg-clauses": "use-package-clauses",
    "use-of-non-short-circuit": "non-short-circuit-operators",
    "visible-exceptions": "raising-external-exceptions",
    "volatile-requires-addr-clause": "volatile-objects-without-address-clauses",
}


def normalize_rule_name(name: str) -> str:
    """Return the name under which adalyze knows the rule or the rule instance `name`."""
    name = name.strip().lower().replace("_", "-")
    return _FORMER_NAMES.get(name, name)
