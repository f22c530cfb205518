"""Write the bundled specs that come in families, from the templates in scripts/library/.

Units that differ only by a name or a type (the Wide_ variants, the bounded and indefinite containers) are
written once, as a Jinja template. In a template `{name}` is a value, a line that starts with `%` is a statement,
and a line of four hyphens ends a unit. A declaration takes one line, which is folded here if it is long.
A spec in providers/bundled/ that no template gives is edited in place; `--list` names those that are not.
"""

import argparse
import re
from pathlib import Path

import jinja2

TEMPLATES = Path(__file__).resolve().parent / "library"
BUNDLED = TEMPLATES.parent.parent / "providers" / "bundled"
WIDTH = 110

UNIT_END = re.compile(r"^----$", re.MULTILINE)
UNIT_NAME = re.compile(r"^(?:generic )?(?:package|procedure|function) ([\w.]+)", re.MULTILINE)
PROFILE = re.compile(r"( *)(.*\b(?:procedure|function) \S+) (\(.*)")


def parameter_lines(profile: str) -> list[str]:
    """Cut a profile after each of its own parameters, leaving those of an access-to-subprogram parameter whole."""
    lines: list[str] = []
    for piece in re.split(r"(?<=;) ", profile):
        before = "".join(lines)
        if before.count("(") - before.count(")") > 1:
            lines[-1] += " " + piece
        else:
            lines.append(piece)
    return lines


def folded(line: str) -> str:
    """A subprogram's declaration with a line for each parameter, if it is too long for one."""
    match = PROFILE.fullmatch(line)
    if len(line) <= WIDTH or match is None:
        return line
    indent, head, profile = match.groups()
    return f"{indent}{head}\n{indent}  " + f"\n{indent}   ".join(parameter_lines(profile))


def generate(templates: Path = TEMPLATES) -> dict[str, str]:
    """The text of each generated spec, by file name. Templates whose names start with `_` only serve others."""
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(templates),
        undefined=jinja2.StrictUndefined,
        variable_start_string="{",
        variable_end_string="}",
        line_statement_prefix="%",
        keep_trailing_newline=True,
    )
    environment.globals.update(widths=["", "Wide_", "Wide_Wide_"], orderings=["<", "<=", ">", ">="])
    specs: dict[str, str] = {}
    for template in environment.list_templates(filter_func=lambda name: not name.startswith("_")):
        for unit in filter(str.strip, UNIT_END.split(environment.get_template(template).render())):
            name = UNIT_NAME.findall(unit)[0]
            filename = name.lower().replace(".", "-") + ".ads"
            if filename in specs:
                raise ValueError(f"{template}: {name} is given twice")
            text = "\n".join(folded(line) for line in unit.strip().splitlines())
            specs[filename] = re.sub(r"\n{3,}", "\n\n", text) + "\n"
    return specs


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--list", action="store_true", help="name the generated files and write nothing")
    listing = parser.parse_args().list
    for filename, text in sorted(generate().items()):
        if listing:
            print(filename)
        else:
            (BUNDLED / filename).write_text(text, encoding="ascii", newline="\n")


if __name__ == "__main__":
    main()
