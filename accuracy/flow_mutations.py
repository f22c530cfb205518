"""Seeds defects of data flow and control flow in a copy of a corpus. Published code has too few to measure recall."""

import random
import shutil
from collections.abc import Iterator

from corpus import Corpus

import adalyze

# The nodes to replace, from the first to the last, and the new text.
type Mutation = tuple[adalyze.AdaNode, adalyze.AdaNode, str]


def is_first_return(statement: adalyze.ReturnStmt) -> bool:
    body = next(node for node in statement.parents() if isinstance(node, adalyze.BodyNode))
    return body.f_stmts.find(adalyze.ReturnStmt) is statement


def iter_mutations(node: adalyze.AdaNode) -> Iterator[tuple[str, Mutation]]:
    """Yield each mutation that applies to the statement or local declaration `node`, with the name of its kind."""
    if isinstance(node, adalyze.ObjectDecl) and node.f_default_expr:
        if node.f_has_constant.p_as_bool:
            yield "delete constant", (node.f_has_constant, node.f_has_constant, "")
        else:
            yield "delete initial value", (node.f_type_expr, node.f_default_expr, node.f_type_expr.text)
    elif isinstance(node, adalyze.AssignStmt):
        yield "delete assignment", (node, node, "null;")
        yield "repeat assignment", (node, node, f"{node.text} {node.text}")
        yield "insert raise", (node, node, f"raise Program_Error; {node.text}")
    elif isinstance(node, adalyze.ReturnStmt) and not is_first_return(node):
        # A function needs one return statement, so the first stays.
        yield "delete return", (node, node, "null;")
    elif isinstance(node, adalyze.ExitStmt) and node.f_cond_expr:
        yield "delete exit condition", (node, node, "exit;")
    value = getattr(node, "f_default_expr", None) or getattr(node, "f_expr", None)
    if isinstance(value, adalyze.Allocator):
        yield "replace allocator", (value, value, "null")


def mutate_unit(unit: adalyze.AnalysisUnit, generator: random.Random) -> str:
    """Return the text of `unit` with one mutation, of a random kind, in each outermost subprogram body."""
    lines = unit.text.expandtabs().split("\n")
    classes = (adalyze.ObjectDecl, adalyze.AssignStmt, adalyze.ReturnStmt, adalyze.ExitStmt)
    for body in reversed(unit.root.findall(adalyze.SubpBody) if unit.root else []):
        if any(isinstance(ancestor, adalyze.SubpBody) for ancestor in body.parents(False)):
            continue
        mutations_by_kind: dict[str, list[Mutation]] = {}
        for node in body.findall(classes):
            for kind, mutation in iter_mutations(node):
                mutations_by_kind.setdefault(kind, []).append(mutation)
        if mutations_by_kind:
            first, last, text = generator.choice(generator.choice(list(mutations_by_kind.values())))
            start, end = first.sloc_range.start, last.sloc_range.end
            line = lines[start.line - 1][: start.column - 1] + text + lines[end.line - 1][end.column - 1 :]
            lines[start.line - 1 : end.line] = line.split("\n")
    return "\n".join(lines)


def create_mutated_corpus(corpus: Corpus, seed: int) -> Corpus:
    """Return a copy of `corpus` whose bodies are mutated. It is kept in the work directory of `corpus`."""
    work_directory = corpus.work_directory / f"mutated-{seed}"
    source_directory = work_directory / "sources"
    if not work_directory.exists():
        source_directory.mkdir(parents=True)
        context = adalyze.AnalysisContext()
        for file in corpus.files:
            if file.suffix == ".adb":
                text = mutate_unit(context.get_from_file(file), random.Random(f"{seed} {file.name}"))
                (source_directory / file.name).write_text(text, "latin-1", "replace")
            else:
                shutil.copy(file, source_directory)
    return Corpus(corpus.name, [source_directory], corpus.dependencies, work_directory)
