"""The refactorings that extract, inline, move, delete, sort and generate, for differential.py."""

import random
from functools import partial
from pathlib import Path

from locations import SEEDED_REFACTORINGS, SeededRefactoring

import adalyze


def apply_at_random_location(
    refactoring: SeededRefactoring, context: adalyze.AnalysisContext, _: adalyze.AnalysisUnit, generator: random.Random
) -> adalyze.Change | None:
    """Apply `refactoring` at the first location of the project, in random order, at which it changes something."""
    locations = [item for unit in context.project_units() if unit.root for item in refactoring.collect_locations(unit)]
    changes = (refactoring.apply(location, generator) for location in generator.sample(locations, len(locations)))
    return next(filter(None, changes), None)


def _can_duplicate(declaration: adalyze.SubpDecl) -> bool:
    """A new function with a controlling result would have to be overridden by each extension (RM 3.9.3(6))."""
    spec, owner = declaration.f_subp_spec, declaration.parent_chain[:4][-1]
    is_tagged_function = spec.f_subp_returns is not None and spec.p_primitive_subp_tagged_type() is not None
    is_in_library_package = isinstance(owner, adalyze.BasePackageDecl) and declaration.unit.filename.endswith(".ads")
    return is_in_library_package and not is_tagged_function and not declaration.p_is_imported


def stub_new_subprogram(
    context: adalyze.AnalysisContext, _: adalyze.AnalysisUnit, generator: random.Random
) -> adalyze.Change | None:
    """Declare a subprogram with the profile of an existing one, and return the change that generates its body."""
    roots = (unit.root for unit in context.project_units() if unit.root)
    declarations = [item for root in roots for item in root.findall(adalyze.SubpDecl) if _can_duplicate(item)]
    if not declarations:
        return None
    declaration = generator.choice(declarations)
    unit, spec, rewrite = declaration.unit, declaration.f_subp_spec, context.rewrite()
    name = f"Stub_{generator.randrange(10000)}"
    profile = "".join(name if token == spec.f_subp_name.token_start else token.text for token in spec.tokens)
    rewrite.insert_after(declaration, f"{profile};")
    original_content = Path(unit.filename).read_bytes()
    rewrite.finish().write()
    try:
        return adalyze.stub_body(unit)
    except adalyze.RefactoringError:
        Path(unit.filename).write_bytes(original_content)
        unit.reparse()
        raise


REFACTORINGS = {
    **{name: partial(apply_at_random_location, refactoring) for name, refactoring in SEEDED_REFACTORINGS.items()},
    "stub-body": stub_new_subprogram,
}
