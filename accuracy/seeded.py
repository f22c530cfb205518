"""Seeds single errors into legal sources, confirms each with GNAT, and counts those that `adalyze.check` reports.

python accuracy/seeded.py [--count N] [--seed N] [--show] PROJECT...

An error counts as detected if a finding is on the mutated line or on the line of GNAT's first error.
"""

import argparse
import random
import re
import subprocess
import tempfile
from collections import Counter
from pathlib import Path

import adalyze as a

AMBIGUOUS_STATEMENT = (
    "declare function Z return Integer is (1); function Z return Float is (1.0); begin if Z = Z then null; end if; end;"
)
# GNAT 12 does not terminate on a derivation cycle through a private type.
CYCLIC_TYPES = "package Z is type A; type B is new A; type A is new B; end Z;"


def create_mutator(classes, create_text, predicate=lambda node: True):
    """Create a mutator that picks a node of `classes` satisfying `predicate`, and replaces it using `create_text`."""

    def mutate(unit, generator):
        nodes = [node for node in unit.root.findall(classes) if predicate(node)]
        node = generator.choice(nodes) if nodes else None
        return node and (node, create_text(node, generator))

    return mutate


def drop_token(node, generator):
    tokens = list(node.tokens)
    dropped = generator.choice([token for token in tokens if not token.is_trivia])
    return "".join(" " if token == dropped else token.text for token in tokens)


def misspell_name(node, generator):
    index = generator.randrange(len(node.text))
    return node.text[:index] + generator.choice("qxz") + node.text[index + 1 :]


def is_reference(node):
    return not node.p_is_defining and node.p_xref() is not None


def insert_constant_assignment(node, generator):
    names = [name for parent in node.parents() for name in collect_constants(parent)]
    return f"{(name := generator.choice(names).text)} := {name}; {node.text}" if names else node.text


def collect_constants(node):
    if isinstance(node, a.ForLoopStmt):
        return [node.f_spec.f_var_decl.f_id]
    if not isinstance(node, a.SubpBody):
        return []
    declarations = [
        declaration for declaration in node.f_subp_spec.findall(a.ParamSpec) if "out" not in declaration.f_mode.text
    ]
    declarations += [
        declaration
        for declaration in node.f_decls.f_decls
        if isinstance(declaration, a.ObjectDecl) and declaration.f_has_constant.text
    ]
    return [name for declaration in declarations for name in declaration.f_ids]


def is_value(node):
    parent = node.parent
    is_argument = isinstance(parent, a.ParamAssoc) and parent.f_r_expr == node
    return is_argument or isinstance(parent, a.ReturnStmt) or isinstance(parent, a.AssignStmt) and parent.f_expr == node


STATEMENTS = [a.AssignStmt, a.CallStmt, a.ReturnStmt]
MUTATORS = {
    "syntax": create_mutator([*STATEMENTS, a.ObjectDecl, a.SubpSpec, a.IfStmt, a.TypeDecl], drop_token),
    "misspelling": create_mutator(a.Identifier, misspell_name, is_reference),
    "no with": create_mutator(a.WithClause, lambda node, _: ""),
    "no use": create_mutator(a.UseClause, lambda node, _: ""),
    "missing unit": create_mutator(a.WithClause, lambda node, _: f"{node.text} with Nowhere;"),
    "duplicate": create_mutator([a.ObjectDecl, a.SubpDecl, a.SubtypeDecl], lambda node, _: f"{node.text} {node.text}"),
    "duplicate component": create_mutator(a.ComponentDecl, lambda node, _: f"{node.text} {node.text}"),
    "arguments": create_mutator(
        a.AssocList,
        lambda node, generator: ", ".join(item.text for item in generator.choice([list(node)[:-1], [node[0], *node]])),
        lambda node: isinstance(node.parent, a.CallExpr) and len(node) > 1,
    ),
    "ambiguous": create_mutator(STATEMENTS, lambda node, _: f"{AMBIGUOUS_STATEMENT} {node.text}"),
    "type": create_mutator(
        a.Expr, lambda _, generator: generator.choice(["True", "1.5", '"text"', "7", "null", "'c'"]), is_value
    ),
    "exit": create_mutator(STATEMENTS, lambda node, _: f"exit; {node.text}"),
    "constant": create_mutator(STATEMENTS, insert_constant_assignment),
    "cyclic types": create_mutator(a.SubpBody, lambda node, _: f"{CYCLIC_TYPES} {node.text}"),
    "cyclic units": create_mutator(
        a.LibraryItem,
        lambda node, _: f"with {node.f_item.f_package_name.text}; {node.text}",
        lambda node: isinstance(node.f_item, a.PackageDecl),
    ),
    "end name": create_mutator(a.EndName, lambda node, _: node.text + "x"),
    "overriding": create_mutator([a.SubpDecl, a.SubpBody], lambda node, _: f"overriding {node.text}"),
}


# Whether GNAT accepts each unmodified file.
IS_LEGAL_BY_FILE = {}


def find_gnat_error_lines(file, directories, work_directory):
    """Return the line numbers of GNAT's errors in `file`, or None if GNAT accepts it."""
    command = [
        "gcc",
        "-c",
        "-gnatc",
        "-gnatws",
        "-gnat2012",
        "-I-",
        f"-I{work_directory}",
        *(f"-I{directory}" for directory in directories),
    ]
    result = subprocess.run(
        [*command, str(file)], cwd=work_directory, timeout=120, capture_output=True, text=True, errors="replace"
    )
    lines = [int(line) for line in re.findall(rf"^{re.escape(file.name)}:(\d+):", result.stderr, re.MULTILINE)]
    return lines if result.returncode else None


def seed_error(context, file, mutate, generator):
    """Apply `mutate` to `file`. Return the expected lines and adalyze's errors; None if no error could be seeded."""
    unit = context.get_from_file(file)
    mutation = mutate(unit, generator)
    if not mutation:
        return None
    node, new_text = mutation
    start = len("".join(token.text for token in iter(unit.iter_tokens().__next__, node.token_start)))
    text = unit.text[:start] + new_text + unit.text[start + len(node.text) :]
    change_offset = next(
        (offset for offset, pair in enumerate(zip(text, unit.text, strict=False)) if pair[0] != pair[1]), start
    )
    directories = dict.fromkeys(Path(source_file).parent for source_file in context.unit_provider.source_files())
    with tempfile.TemporaryDirectory() as work_directory:
        copy_path = Path(work_directory, Path(file).name)
        copy_path.write_bytes(unit.encode(text))
        gnat_lines = find_gnat_error_lines(copy_path, directories, work_directory)
        copy_path.write_bytes(unit.encode())
        if gnat_lines and file not in IS_LEGAL_BY_FILE:
            IS_LEGAL_BY_FILE[file] = find_gnat_error_lines(copy_path, directories, work_directory) is None
        if not gnat_lines or not IS_LEGAL_BY_FILE[file]:
            return None
    unit.reparse(text)
    errors = a.check(unit, disable=["warnings"])
    unit.reparse()
    return {text.count("\n", 0, change_offset) + 1, gnat_lines[0]}, errors


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("projects", nargs="+")
    parser.add_argument("--count", type=int, default=500)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--show", action="store_true", help="list errors that are missed or reported more than once")
    arguments = parser.parse_args()
    generator = random.Random(arguments.seed)
    contexts = [a.open_project(project) for project in arguments.projects]
    sources = {context: [unit.filename for unit in context.project_units()] for context in contexts}
    seeded_counts, detected_counts, single_message_counts = Counter(), Counter(), Counter()
    while seeded_counts.total() < arguments.count:
        kind = min(MUTATORS, key=seeded_counts.__getitem__)
        context = generator.choice(contexts)
        file = generator.choice(sources[context])
        if result := seed_error(context, file, MUTATORS[kind], generator):
            lines, errors = result
            is_detected = any(error.sloc_range.start.line in lines for error in errors)
            seeded_counts[kind] += 1
            detected_counts[kind] += is_detected
            single_message_counts[kind] += len(errors) == 1
            if arguments.show and (not is_detected or len(errors) != 1):
                print(
                    f"{kind}, {'detected' if is_detected else 'MISSED'}, {len(errors)} errors: {file} {sorted(lines)}"
                )
                for error in errors[:3]:
                    print(f"    {error.sloc_range.start}: {error.message} | {error.source_line.strip()}")
    for kind in MUTATORS:
        print(
            f"{kind:20} {seeded_counts[kind]:4} seeded {detected_counts[kind]:4} detected"
            f" {single_message_counts[kind]:4} with one message"
        )
    print(
        f"{detected_counts.total()} of {seeded_counts.total()} detected;"
        f" {single_message_counts.total()} gave exactly one message"
    )


if __name__ == "__main__":
    main()
