"""Writes seeded random type declarations that GNAT accepts, as a corpus for layout.py."""

import argparse
import random
import re
import subprocess
from pathlib import Path

PRELUDE = """\
with System;
package {name} is
   type U3 is mod 8; type U12 is mod 2**12; type S5 is range -16 .. 15; type U24 is mod 2**24 with Size => 24;
   type Color is (Red, Green, Blue); type Text is access String; type Fixed is delta 0.25 range -10.0 .. 10.0;
   subtype Count is Natural range 0 .. 9; type Words is array (Positive range <>) of Short_Integer;
   type I1 is interface; type I2 is interface; type I3 is interface and I1; type I4 is interface and I2 and I3;
   type Root is tagged null record; type Empty is null record;
"""
SCALAR_SIZES = {
    "Boolean": 1, "Character": 8, "Short_Integer": 16, "Integer": 32, "Natural": 31, "Long_Float": 64, "Float": 32,
    "U3": 3, "U12": 12, "S5": 5, "U24": 24, "Color": 2, "Fixed": 7, "System.Address": 64, "Text": 128,
    "Integer range 0 .. 100": 7,
}  # fmt: skip


class Generator:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.definite_types = ["Empty", "Long_Long_Float", "Duration"]
        self.tagged_types = ["Root", "I1", "I3", "I4"]
        self.constraints: dict[str, list[str]] = {}
        self.component_count = 0

    def choose_subtype(self) -> str:
        if self.definite_types and self.random.random() < 0.25:
            return self.random.choice(self.definite_types)
        return self.random.choice([*SCALAR_SIZES, f"String (1 .. {self.random.randint(1, 9)})"])

    def choose_aspects(self, *aspects: str) -> str:
        chosen = [aspect for aspect in aspects if self.random.random() < (0.35 if aspect == "Pack" else 0.08)]
        return f" with {', '.join(chosen)}" if chosen else ""

    def generate_components(self, minimum: int = 1, extra_subtypes: tuple[str, ...] = ()) -> str:
        text = ""
        for _ in range(self.random.randint(minimum, 4)):
            self.component_count += 1
            is_extra = extra_subtypes and self.random.random() < 0.4
            subtype = self.random.choice(extra_subtypes) if is_extra else self.choose_subtype()
            text += f"C{self.component_count} : {'aliased ' * (self.random.random() < 0.04)}{subtype}; "
        return text or "null; "

    def generate_declaration(self, name: str) -> str:
        choose = self.random.choice
        alignment, size = (
            f"Alignment => {choose([1, 2, 4, 8, 16])}",
            f"Size => {choose([8, 16, 24, 32, 40, 64, 96, 128, 256])}",
        )
        aspects = self.choose_aspects("Pack", "Convention => C", "Volatile", alignment, size)
        kind = choose("record record array array clause clause variant dependent tagged subtype scalar".split())
        if kind == "subtype" and self.constraints:
            parent = choose(list(self.constraints))
            header = choose(["subtype {} is", "type {} is new"]).format(name)
            text = f"{header} {parent} ({choose(self.constraints[parent])});"
        elif kind == "scalar":
            definition = choose(
                [
                    "range 0 .. 200",
                    "range -5 .. 70000",
                    "mod 2**5",
                    "(A, B, C)",
                    "new Boolean",
                    "new Color",
                    "new Natural range 1 .. 5",
                    "digits 7",
                    "delta 0.01 digits 4",
                    "access Words",
                    "access Root'Class",
                ]
            )
            text = f"type {name} is {definition}{self.choose_aspects(*['Convention => C', alignment, size, 'Atomic'])};"
        elif kind == "array":
            aspects = self.choose_aspects(
                "Pack", alignment, size, f"Component_Size => {choose([1, 2, 4, 6, 8, 16, 32, 64])}"
            )
            is_constrained = self.random.random() < 0.8
            index = f"1 .. {choose([1, 2, 3, 4, 8, 13, 32, 70, 200])}" if is_constrained else "Positive range <>"
            text = f"type {name} is array ({index}) of {self.choose_subtype()}{aspects};"
            if not is_constrained:
                self.constraints[name] = ["1 .. 3", "1 .. 50"]
                return text
        elif kind == "clause":
            text = self.generate_represented_record(name, aspects)
        elif kind == "variant":
            self.constraints[name] = ["Red", "Green", "Blue"]
            variants = "".join(f"when {color} => {self.generate_components(0)}" for color in self.constraints[name])
            common = self.generate_components(0).removeprefix("null; ")
            aspects = self.choose_aspects("Convention => C", "Unchecked_Union", size)
            text = (
                f"type {name} (D : Color := Red) is record {common}case D is {variants}end case; end record{aspects};"
            )
        elif kind == "dependent":
            self.constraints[name] = ["0", "3", "8"]
            components = self.generate_components(1, ("String (1 .. D)", "Words (1 .. D)"))
            text = f"type {name} (D : Count := 1) is record {components}end record{aspects};"
        elif kind == "tagged":
            progenitors = "".join(
                f" and {item}" for item in self.random.sample(["I1", "I2", "I3", "I4"], choose([0, 0, 1, 2]))
            )
            header = f"type {name} is new {choose(self.tagged_types)}{progenitors} with"
            text = f"{header} record {self.generate_components(0)}end record{self.choose_aspects('Pack')};"
            self.tagged_types.append(name)
        else:
            modifier = "limited " if self.random.random() < 0.04 else ""
            text = f"type {name} is {modifier}record {self.generate_components()}end record{aspects};"
        self.definite_types.append(name)
        return text

    def generate_represented_record(self, name: str, aspects: str) -> str:
        components, clauses, offset = "", "", 0
        for index in range(self.random.randint(1, 4)):
            subtype, size = self.random.choice(list(SCALAR_SIZES.items()))
            components += f"F{index} : {subtype}; "
            if size <= 32 and subtype != "Float" and self.random.random() < 0.4:
                size = max(8, 1 << (size - 1).bit_length())
            offset += -offset % self.random.choice([1, 1, 8, 32] if size < 64 else [8, 64])
            if self.random.random() < 0.93:
                clauses += f"F{index} at {offset // 8} range {offset % 8} .. {offset % 8 + size - 1}; "
                offset += size
        if self.random.random() < 0.3 and not aspects:
            aspects = f" with Size => {offset + -offset % self.random.choice([1, 8, 32])}"
        return f"type {name} is record {components}end record{aspects}; for {name} use record {clauses}end record;"


def write_package(directory: Path, seed: int, type_count: int) -> None:
    """Write one package, and replace each declaration that GNAT rejects with a trivial one until it compiles."""
    generator, path = Generator(seed), directory / f"types_{seed}.ads"
    lines = PRELUDE.format(name=path.stem).splitlines()
    first_line = len(lines) + 1
    lines += [generator.generate_declaration(f"T{index}") for index in range(type_count)]
    while True:
        path.write_text("\n".join([*lines, f"end {path.stem};\n"]))
        command = ["gcc", "-c", "-fsyntax-only", "-gnatws", path.name]
        result = subprocess.run(command, cwd=directory, capture_output=True, text=True, check=False)
        if result.returncode == 0:
            return
        previous_lines = lines.copy()
        for line in map(int, re.findall(r"\.ads:(\d+):", result.stderr)):
            if 0 <= line - first_line < type_count:
                lines[line - 1] = f"type T{line - first_line} is new Boolean;"
        if lines == previous_lines:
            path.unlink()
            print(f"{path}: {result.stderr[:300]}")
            return


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output_directory", type=Path)
    parser.add_argument("--seed", type=int, default=0, help="the seed of the first package")
    parser.add_argument("--packages", type=int, default=10, help="the number of packages, of 80 types each")
    options = parser.parse_args()
    options.output_directory.mkdir(parents=True, exist_ok=True)
    for seed in range(options.seed, options.seed + options.packages):
        write_package(options.output_directory, seed, 80)


if __name__ == "__main__":
    main()
