"""Generators of Ada inputs that grow in one dimension. Each takes a size and returns the text of each file."""

from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple


class InputShape(NamedTuple):
    """`generate` is run with at most `max_size`. `entity` is the LOCATION for `refs` and `rename`."""

    generate: Callable[[int], dict[str, str]]
    max_size: int
    entity: str
    type_name: str | None = None  # A type whose layout depends on the size. {0} stands for the size.


def format_package(name, declarations, context=""):
    return f"{context}package {name} is\n" + "".join(f"   {line}\n" for line in declarations) + f"end {name};\n"


def format_main_program(context, declarations, statements):
    declarative_part, statement_part = ("".join(f"   {line}\n" for line in part) for part in (declarations, statements))
    return f"{context}procedure Main is\n{declarative_part}begin\n{statement_part}end Main;\n"


def generate_declarations(count):
    templates = (
        "type T{i} is range 0 .. {i};",
        "type D{i} is new T{i};",
        "C{i} : constant D{i} := 0;",
        "function F{i} (X : T{i}) return T{i} is (X + 1);",
        "V{i} : T{i} := F{i} (T{i} (C{i}));",
    )
    return {
        "big.ads": format_package(
            "Big", [template.format(i=i) for i in range(max(1, count // len(templates))) for template in templates]
        )
    }


def generate_aggregate(count):
    items = [f"({i}, Red)," for i in range(count - 1)]
    preamble = ["type Colour is (Red, Green);", "type Item is record N : Integer; C : Colour; end record;"]
    preamble += ["type Items is array (Positive range <>) of Item;", "Table : constant Items := ("]
    return {"big.ads": format_package("Big", [*preamble, *items, "(0, Green));"])}


def generate_overloads(count):
    indexes = range(count)
    spec = [f"type T{i} is range 0 .. 9; V{i} : T{i}; procedure Put (To : Integer; X : T{i});" for i in indexes]
    bodies = [f"procedure Put (To : Integer; X : T{i}) is begin V{i} := X; end Put;" for i in indexes]
    return {
        "big.ads": format_package("Big", spec),
        "big.adb": format_package("Big", bodies).replace("package", "package body", 1),
        "main.adb": format_main_program("with Big; use Big;\n", [], [f"Put (1, V{i});" for i in indexes]),
    }


def generate_concatenation(count):
    operands = ['& "text" & Part' if i % 2 else "& Letter" for i in range(count * 2 // 3)]
    preamble = [
        'Part : constant String := "p";',
        "Letter : constant Character := 'c';",
        "Text : constant String := Part",
    ]
    return {"big.ads": format_package("Big", [*preamble, *operands, ";"])}


def generate_use_clauses(count):
    files = {}
    for i in range(count):
        lines = [f"type T{i} is range 0 .. 9;", f"V{i} : T{i};"]
        files[f"p{i}.ads"] = format_package(f"P{i}", lines + [f"procedure Do{i}_{j} (X : T{i});" for j in range(10)])
    context = "".join(f"with P{i}; use P{i};\n" for i in range(count))
    calls = [f"Do{i}_{j} (V{i} + 1);" for i in range(count) for j in range(10)]
    return files | {"main.adb": format_main_program(context, [], calls)}


def generate_nested_generics(depth):
    files = {}
    for i in range(depth):
        inner = f"package Inner is new G{i - 1} (T); subtype Item is Inner.Item;" if i else "subtype Item is T;"
        lines = [inner, *(f"procedure Put{j} (X : Item);" for j in range(20))]
        files[f"g{i}.ads"] = format_package(
            f"G{i}", lines, f"with G{i - 1};\n" * bool(i) + "generic type T is private;\n"
        )
    calls = [f"Top{'.Inner' * i}.Put{j} (1);" for i in (0, 1, depth - 1) for j in range(20)]
    return files | {
        "main.adb": format_main_program(f"with G{depth - 1};\n", [f"package Top is new G{depth - 1} (Integer);"], calls)
    }


def generate_project(line_count):
    files = {}
    for i in range(max(1, line_count // 250)):
        dependencies = sorted({i // 2, i * 2 // 3, max(0, i - 1)} - {i})
        context = "with Ada.Containers.Vectors;\n" + "".join(f"with U{dependency};\n" for dependency in dependencies)
        spec = ["type Item is tagged record Count : Natural := 0; Name : String (1 .. 8); end record;"]
        spec += [f"procedure Step{j} (Self : in out Item; By : Integer := 1);" for j in range(20)]
        spec += ["package Lists is new Ada.Containers.Vectors (Positive, Item);"]
        body = []
        for j in range(20):
            dependency = f"U{dependencies[j % len(dependencies)]}" if dependencies else f"U{i}"
            body += [f"procedure Step{j} (Self : in out Item; By : Integer := 1) is", "   All_Items : Lists.Vector;"]
            body += [f"   Peer : {dependency}.Item;", "begin", "   for Index in Self.Name'Range loop"]
            body += ["      if Self.Name (Index) /= ' ' and then Self.Count < By * 2 then"]
            body += [f"         Peer.Step{j} (By => Index + Self.Count);", "      end if;", "   end loop;"]
            body += ["   All_Items.Append (Self);", f"end Step{j};"]
        files[f"u{i}.ads"] = format_package(f"U{i}", spec, context)
        files[f"u{i}.adb"] = format_package(f"U{i}", body).replace("package", "package body", 1)
    return files


def generate_operator_chain(count):
    operands = ["- Balance" if i % 2 else "+ Targets.Limit" for i in range(count)]
    return {"main.adb": format_main_program("", ["Balance : Integer := 0;"], ["Balance := Balance", *operands, ";"])}


def generate_call_chain(count):
    spec = ["type Query is tagged null record;", "function Skip (Self : Query; Rows : Natural) return Query is (Self);"]
    calls = [f".Skip ({i})" for i in range(count)]
    return {
        "big.ads": format_package("Big", spec),
        "main.adb": format_main_program("with Big;\n", ["Result : Big.Query;"], ["Result := Result", *calls, ";"]),
    }


def generate_derivation_chain(count):
    derivations = [f"type T{child} is new T{parent};" for parent, child in pairwise(range(count + 1))]
    lines = ["type T0 is range -5 .. 5;", *derivations, f"Lowest : constant T{count} := T{count}'First + 1;"]
    return {"big.ads": format_package("Big", lines)}


def generate_interface_chain(count):
    extensions = [f"type I{child} is interface and I{parent};" for parent, child in pairwise(range(count + 1))]
    lines = ["type I0 is interface;", "procedure Close (Self : in out I0) is null;", *extensions]
    return {"big.ads": format_package("Big", lines)}


def generate_subtype_chain(count):
    template = "subtype S{1} is Integer range S{0}'Last + 1 .. S{0}'Last + 4;"
    subtypes = [template.format(*pair) for pair in pairwise(range(count + 1))]
    case_statement = [f"case S{count}'(Value) is", f"when S{count} => null;", "end case;"]
    return {
        "big.ads": format_package("Big", ["subtype S0 is Integer range 0 .. 3;", *subtypes]),
        "main.adb": format_main_program("with Big; use Big;\n", ["Value : Integer := 0;"], case_statement),
    }


def generate_sibling_overriders(count):
    spec = ["type Event is tagged null record;", "procedure Handle (Self : Event) is null;"]
    for i in range(count):
        spec += [f"type E{i} is new Event with null record;", f"overriding procedure Handle (Self : E{i}) is null;"]
    objects = [f"V{i} : Big.E{i};" for i in range(count)]
    return {
        "big.ads": format_package("Big", spec),
        "main.adb": format_main_program("with Big;\n", objects, [f"V{i}.Handle;" for i in range(count)]),
    }


def generate_context_clauses(count):
    """Every second pair of clauses is unused."""
    files = {f"p{i}.ads": format_package(f"P{i}", [f"Flag{i} : Boolean;"]) for i in range(count)}
    context = "".join(f"with P{i}; use P{i};\n" for i in range(count))
    return files | {"main.adb": format_main_program(context, [], [f"Flag{i} := True;" for i in range(0, count, 2)])}


def generate_use_type_clauses(count):
    spec, declarations = [], []
    for i in range(count):
        spec += [f"type T{i} is range 0 .. 99;", f'function "*" (L, R : T{i}) return T{i} is (R);']
        declarations += [f"use type Big.T{i};", f"V{i} : Big.T{i} := 1;"]
    return {
        "big.ads": format_package("Big", spec),
        "main.adb": format_main_program("with Big;\n", declarations, [f"V{i} := V{i} * 2;" for i in range(count)]),
    }


def generate_variant_aggregates(count):
    variants = [f"when {i} => Operand{i} : Boolean;" for i in range(count)]
    record = ["type Instruction (Code : Natural) is record", "case Code is", *variants, "when others => null;"]
    constants = [f"C{i} : constant Instruction := (Code => {i}, Operand{i} => True);" for i in range(count)]
    return {"big.ads": format_package("Big", [*record, "end case;", "end record;", *constants])}


def generate_enumeration_case(count):
    literals = [f"State{i}," for i in range(count)]
    alternatives = [f"when State{i} => Current := State{(i + 1) % count};" for i in range(count)]
    statements = ["case Current is", *alternatives, "when Halted => null;", "end case;"]
    return {
        "big.ads": format_package("Big", ["type State is (", *literals, "Halted);", "Current : State := Halted;"]),
        "main.adb": format_main_program("with Big; use Big;\n", [], statements),
    }


def generate_elsif_chain(count):
    branches = [f"elsif Key = {i} then Key := {i + 1};" for i in range(count)]
    statements = ["if Key < 0 then null;", *branches, "end if;"]
    return {"main.adb": format_main_program("", ["Key : Integer := 0;"], statements)}


def generate_local_variables(count):
    """One loop that has `count` branches, each with its own variable."""
    variables = [f"V{i} : Integer := 0;" for i in range(count + 1)]
    branches = [f"if V{i} > 0 then V{i + 1} := V{i} - 1; end if;" for i in range(count)]
    return {"main.adb": format_main_program("", variables, [f"while V{count} = 0 loop", *branches, "end loop;"])}


def generate_instances(count):
    generic = format_package("Big", ["procedure Put (X : T) is null;", "Last : T;"], "generic type T is private;\n")
    instances = [f"package I{i} is new Big (Integer);" for i in range(count)]
    calls = [f"I{i}.Put (I{i}.Last);" for i in range(count)]
    return {"big.ads": generic, "main.adb": format_main_program("with Big;\n", instances, calls)}


def generate_call_depth(count):
    bodies = [f"procedure P{i + 1} is begin P{i}; end P{i + 1};" for i in range(count)]
    return {"main.adb": format_main_program("", ["procedure P0 is null;", *bodies], [f"P{count};"])}


def generate_override_chain(count):
    spec = ["type T0 is tagged null record;", "procedure Draw (Self : T0) is null;"]
    for parent, child in pairwise(range(count + 1)):
        spec += [f"type T{child} is new T{parent} with null record;", f"procedure Draw (Self : T{child}) is null;"]
    return {
        "big.ads": format_package("Big", spec),
        "main.adb": format_main_program(
            "with Big;\n", [f"Item : Big.T0'Class := Big.T{count}'(null record);"], ["Item.Draw;"]
        ),
    }


def generate_wide_record(count):
    components = [f"Field{i} : Integer := 0;" for i in range(count)]
    associations = [f"Field{i} => {i}," for i in range(count)]
    record = ["type Wide is record", *components, "Final : Boolean;", "end record;"]
    statements = ["Item := (", *associations, "Final => True);", *(f"Item.Field{i} := 1;" for i in range(count))]
    return {
        "big.ads": format_package("Big", record),
        "main.adb": format_main_program("with Big;\n", ["Item : Big.Wide;"], statements),
    }


def generate_unit_chain(count):
    """Each package depends on the one before."""
    files = {"p0.ads": format_package("P0", ["V0 : Integer := 0;"])}
    for parent, child in pairwise(range(count + 1)):
        declaration = f"V{child} : Integer := P{parent}.V{parent};"
        files[f"p{child}.ads"] = format_package(f"P{child}", [declaration], f"with P{parent};\n")
    return files | {"main.adb": format_main_program(f"with P{count};\n", [], [f"P{count}.V{count} := 1;"])}


def generate_target_uses(count):
    """The entities that the targeted refactorings change have `count` uses."""
    statements = [f"Total := Targets.Add (Targets.Limit, Targets.Counter, {i}) + Total;" for i in range(count)]
    return {"main.adb": format_main_program("", ["Total : Integer := 0;"], statements)}


INPUT_SHAPES = {
    "declarations": InputShape(generate_declarations, 20_000, "Big.T0"),
    "aggregate": InputShape(generate_aggregate, 100_000, "Big.Colour"),
    "overloads": InputShape(generate_overloads, 2_000, "Big.V0"),
    "concatenation": InputShape(generate_concatenation, 5_000, "Big.Part"),
    "use_clauses": InputShape(generate_use_clauses, 200, "P0.V0"),
    "nested_generics": InputShape(generate_nested_generics, 30, "G0.Put0"),
    "project": InputShape(generate_project, 100_000, "U0.Step0"),
    "operator_chain": InputShape(generate_operator_chain, 30_000, "Main.Balance"),
    "call_chain": InputShape(generate_call_chain, 4_000, "Big.Skip"),
    "derivation_chain": InputShape(generate_derivation_chain, 8_000, "Big.T0", "Big.T{0}"),
    "interface_chain": InputShape(generate_interface_chain, 2_000, "Big.Close"),
    "subtype_chain": InputShape(generate_subtype_chain, 4_000, "Big.S0", "Big.S{0}"),
    "sibling_overriders": InputShape(generate_sibling_overriders, 5_000, "big.ads:3:14"),
    "context_clauses": InputShape(generate_context_clauses, 2_500, "P0.Flag0"),
    "use_type_clauses": InputShape(generate_use_type_clauses, 1_500, "Big.T0"),
    "variant_aggregates": InputShape(generate_variant_aggregates, 1_500, "Big.Instruction", "Big.Instruction"),
    "enumeration_case": InputShape(generate_enumeration_case, 5_000, "Big.Current", "Big.State"),
    "elsif_chain": InputShape(generate_elsif_chain, 5_000, "Main.Key"),
    "local_variables": InputShape(generate_local_variables, 3_000, "Main.V0"),
    "instances": InputShape(generate_instances, 3_000, "Big.Put"),
    "call_depth": InputShape(generate_call_depth, 3_000, "Main.P0"),
    "override_chain": InputShape(generate_override_chain, 2_000, "big.ads:3:14", "Big.T{0}"),
    "wide_record": InputShape(generate_wide_record, 5_000, "Big.Wide", "Big.Wide"),
    "unit_chain": InputShape(generate_unit_chain, 2_000, "P0.V0"),
    "target_uses": InputShape(generate_target_uses, 5_000, "Main.Total"),
}
