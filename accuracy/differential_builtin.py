"""Rename, `replace` and the refactorings of clauses, names and parameters, for differential.py."""

import random
from functools import partial
from pathlib import Path

from fixes import PARAMETER_REFACTORINGS, PROJECT_REFACTORINGS, create_refactoring

import adalyze

# Each is an identity for the predefined operators, unless an operand has side effects, a name is captured or a jump
# changes its target. Those cases are what the verifier must refuse.
REPLACEMENTS = {
    "commute": ("$A + $B", "$B + $A", {"A": "Standard.Integer", "B": "Standard.Integer"}),
    "swap-operands": ("$A /= $B", "$B /= $A", {"A": "Standard.Integer", "B": "Standard.Integer"}),
    "duplicate": ("$A = $B", "$A in $B .. $B", {"A": "Standard.Integer", "B": "Standard.Integer"}),
    "invert-if": ("if $C then $$A else $$B end if;", "if not $C then\n   $$B\nelse\n   $$A\nend if;", {}),
    "if-to-case": (
        "if $C then $$S end if;",
        "case Boolean ($C) is\n   when True =>\n      $$S\n   when False =>\n      null;\nend case;",
        {},
    ),
    "while-to-exit": ("while $C loop $$S end loop;", "loop\n   exit when not $C;\n   $$S\nend loop;", {}),
    "hide-name": ("$X := $Y;", "declare\n   I, X : Boolean;\nbegin\n   $X := $Y;\nend;", {}),
    "full-name": ("Report.Failed ($X)", "Report.Failed (Descr => $X)", {}),
}


def replace_match(
    name: str, context: adalyze.AnalysisContext, unit: adalyze.AnalysisUnit, generator: random.Random
) -> adalyze.Change | None:
    text, template, types = REPLACEMENTS[name]
    pattern = adalyze.Pattern(text, types=types)
    matches = [
        match
        for match in adalyze.search(unit, pattern)
        if not isinstance(match.node, adalyze.BinOp)
        or (operator := match.node.f_op.p_xref()) is None
        or operator.is_synthetic
    ]
    return adalyze.replace(generator.choice(matches).node, pattern, template) if matches else None


def rename_entity(
    reuses_name: bool, context: adalyze.AnalysisContext, unit: adalyze.AnalysisUnit, generator: random.Random
) -> adalyze.Change | None:
    # The main subprogram keeps its name, by which the test is built.
    names = [
        name
        for name in unit.root.findall(adalyze.DefiningName)
        if not (len(name.text) == 7 and name.text.lower() == Path(unit.filename).stem)
    ]
    if not names:
        return None
    index = generator.randrange(len(names))
    neighbor = generator.choice(names[max(0, index - 10) : index + 10])
    new_name = neighbor.text.rpartition(".")[2] if reuses_name else f"Renamed_{generator.randrange(1000)}"
    return adalyze.rename(names[index], new_name)


def refactor_unit(
    name: str, context: adalyze.AnalysisContext, unit: adalyze.AnalysisUnit, generator: random.Random
) -> adalyze.Change:
    return PROJECT_REFACTORINGS[name](unit)


def refactor_subprogram(
    name: str, context: adalyze.AnalysisContext, unit: adalyze.AnalysisUnit, generator: random.Random
) -> adalyze.Change | None:
    names = [spec.f_subp_name for spec in unit.root.findall(adalyze.SubpSpec) if spec.f_subp_name]
    for subprogram in generator.sample(names, len(names)):
        if not subprogram.p_basic_decl.p_is_compilation_unit_root and (
            refactoring := create_refactoring(name, subprogram, generator)
        ):
            return refactoring(subprogram)
    return None


REFACTORINGS = {
    **{f"replace-{name}": partial(replace_match, name) for name in REPLACEMENTS},
    "rename": partial(rename_entity, False),
    "rename-to-used-name": partial(rename_entity, True),
    **{name: partial(refactor_unit, name) for name in PROJECT_REFACTORINGS},
    **{name: partial(refactor_subprogram, name) for name in PARAMETER_REFACTORINGS},
}
