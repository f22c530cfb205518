"""Edits the specifications of a library at random, and compares the reused results with those of a new context."""

import argparse
import random

import corpus

import adalyze


def edit_specification(unit, generator):
    """Return the text of `unit` with one declaration removed, repeated, moved, commented or with a name replaced."""
    part = unit.root.find(adalyze.PublicPart) if generator.random() < 0.8 else unit.root.find(adalyze.PrivatePart)
    declarations = [] if part is None else [declaration.text for declaration in part.f_decls]
    if not declarations:
        return unit.text
    text, other_text = generator.choice(declarations), generator.choice(declarations)
    names = [name.text for name in part.findall(adalyze.Identifier)]
    replacement = generator.choice(
        [
            "",
            f"{text}\n{text}",
            f"{other_text}\n{text}",
            f"--  A comment.\n{text}",
            f"Added : constant := 1;\n{text}",
            text.replace(generator.choice(names), generator.choice(names)),
            text.replace("Integer", "Float").replace("Natural", "Boolean").replace(" in out ", " "),
        ]
    )
    return unit.text.replace(text, replacement, 1)


def collect_results(context, files):
    units = [context.get_from_file(file) for file in files]
    references = [
        (unit.filename, str(name.sloc_range), target.unit.filename, str(target.sloc_range))
        for unit in units
        for name, target in unit.iter_references()
    ]
    return set(adalyze.check(units)) | set(references)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus")
    parser.add_argument("--edits", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    code, generator = corpus.load_corpus(options.corpus), random.Random(options.seed)
    files, project_file = [str(file) for file in code.files], code.write_project_file()
    context = adalyze.open_project(project_file)
    collect_results(context, files)
    original_texts = {file: context.get_from_file(file).text for file in files if file.endswith(".ads")}
    edited_texts, mismatch_count = {}, 0
    for _ in range(options.edits):
        # Undoing edits keeps the library mostly legal, and is an edit too.
        if len(edited_texts) > 1:
            file = generator.choice(sorted(edited_texts))
            del edited_texts[file]
        else:
            file = generator.choice(sorted(original_texts))
            edited_texts[file] = edit_specification(context.get_from_file(file), generator)
        context.get_from_file(file).reparse(edited_texts.get(file, original_texts[file]))
        new_context = adalyze.open_project(project_file)
        for edited_file, text in edited_texts.items():
            new_context.get_from_buffer(edited_file, text)
        if differences := collect_results(context, files) ^ collect_results(new_context, files):
            mismatch_count += 1
            print(f"after an edit of {file}: {len(differences)} differences, such as {min(differences, key=str)}")
    print(f"{options.edits - mismatch_count} of {options.edits} edits gave the results of a new context")
    return int(mismatch_count > 0)


if __name__ == "__main__":
    raise SystemExit(main())
