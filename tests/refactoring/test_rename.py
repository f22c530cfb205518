"""In the sources, `@` marks each occurrence of the old name to rename. The rename starts at the first `@`."""

import os

import pytest
from contexts import create_context, get_node_at, get_unit, write_files

import adalyze


def substitute_name(files, name):
    return {file: text.replace("@", name) for file, text in files.items()}


def find_start_node(context, files):
    file, text = next((file, text) for file, text in files.items() if "@" in text)
    return get_unit(context, file).root.lookup(adalyze.Sloc(1, text.index("@") + 1))


def get_unit_texts(context, files):
    return {file: get_unit(context, file).text for file in files}


def create_main_files(declarations, statements="null;", context_clause=""):
    return {"m.adb": f"{context_clause} procedure M is {declarations} begin {statements} end M;"}


TAGGED_PACKAGE = "package P is type T is tagged null record; procedure {} (X : T); end P;"

ROUND_TRIP_CASES = {
    "the name after end record": create_main_files(
        "type @ is record X : Integer; end record @; for @ use record X at 0 range 0 .. 31; end record @;"
    ),
    "object, not its homonyms": create_main_files(
        "@ : Integer; type R is record Old : Integer; end record; V : R;",
        "V.Old := @; M.@ := 1; declare Old : Float; begin Old := 1.0; end; -- Old\n",
    ),
    "one overload": create_main_files(
        "procedure @ (X : Integer) is begin null; end @; procedure Old (X : Float) is null;", "@ (1); Old (1.0);"
    ),
    "spec, stub and end labels": {
        "p.ads": "package P is procedure Q (@ : Integer) with Pre => @ > 0; end P;",
        "p.adb": "package body P is procedure Q (@ : Integer) is separate; begin Q (@ => 1); end P;",
        "p-q.adb": "separate (P) procedure Q (@ : Integer) is Y : Integer := @ + Q.@; begin null; end Q;",
    },
    "a body's declaration in a subunit": {
        "p.adb": "procedure P is @ : Integer; procedure Q is separate; begin null; end P;",
        "p-q.adb": "separate (P) procedure Q is begin @ := 1; end Q;",
    },
    "component": create_main_files(
        "type R is record @, B : Integer; end record; for R use record @ at 0 range 0 .. 31; end record;"
        "V : R := (@ | B => 1);",
        "V.@ := V.@'Size;",
    ),
    "discriminant of every view": {
        "p.ads": "package P is type T (@ : Boolean) is private; private type T (@ : Boolean) is record case @ is "
        "when others => null; end case; end record; X : T (@ => True); end P;"
    },
    "literal, also inherited": create_main_files(
        "type E is (@, B); for E use (@ => 1, B => 2); type D is new E; X : D := @;",
        "case X is when @ => null; when B => null; end case;",
    ),
    "type, through a limited view": {
        "p.ads": "package P is type @; type A is access @; type @ is null record; pragma Pack (@); end P;",
        "q.ads": "limited with P; package Q is X : access P.@; end Q;",
    },
    "deferred constant": {"p.ads": "package P is @ : constant Integer; private @ : constant Integer := 1; end P;"},
    "loop": create_main_files("", "@ : loop exit @; end loop @;"),
    "label": create_main_files("", "goto @; <<@>> null;"),
    "exception": create_main_files("@ : exception; E : exception renames @;", "raise @; exception when @ => null;"),
    "entry": create_main_files(
        "task T is entry @ (X : Integer); end T; task body T is begin accept @ (X : Integer) do null; end @; end T;",
        "T.@ (1);",
    ),
    "entry parameter": create_main_files(
        "task T is entry E (@ : Integer); end T; Y : Integer;"
        "task body T is begin accept E (@ : Integer) do Y := @; end E; end T;",
        "T.E (@ => 1);",
    ),
    "protected object": create_main_files(
        "protected @ is procedure S; end @; protected body @ is procedure S is null; end @;", "@.S;"
    ),
    "generic formal": create_main_files(
        "generic type @ is private; package G is X : @; end G; package I is new G (@ => Integer);"
        "generic with package F is new G (@ => <>); package H is Y : F.@; end H;"
    ),
    "referenced through an instance": create_main_files(
        "generic package G is @ : Integer; end G; package I is new G;", "I.@ := 1;"
    ),
    "parameter of an access parameter": create_main_files(
        "procedure Q (F : access procedure (@ : Integer));"
        "procedure Q (F : access procedure (@ : Integer)) is begin F (@ => 1); end Q;"
    ),
    "overriding set, from a leaf": {
        "q.ads": "with P; package Q is type D is new P.T with null record; overriding procedure @ (X : D); end Q;",
        "r.ads": "with P; package R is type D is new P.T with private; private type D is new P.T with null record;"
        "procedure @ (X : D); procedure Old (X : D; Y : Integer); end R;",
        "p.ads": TAGGED_PACKAGE.format("@"),
    },
    "overriding set, from a block": {
        "m.adb": "with P; procedure M is type D is new P.T with null record; procedure @ (X : D) is null; "
        "begin null; end M;",
        "q.ads": "with P; package Q is type D is new P.T with null record; procedure @ (X : D); end Q;",
        "p.ads": TAGGED_PACKAGE.format("@"),
    },
    "an inherited operation that implements an interface's": {
        "p.ads": TAGGED_PACKAGE.format("@"),
        "i.ads": "package I is type N is interface; procedure @ (X : N) is abstract; end I;",
        "q.ads": "with I, P; package Q is type D is new P.T and I.N with null record; end Q;",
    },
    "a protected operation that implements one": {
        "p.ads": "package P is type N is limited interface; procedure @ (X : in out N) is abstract;"
        "protected type T is new N with procedure @; end T; end P;"
    },
    "parameter in an overriding set": {
        "p.ads": "package P is type N is limited interface; procedure S (X : in out N; @ : Integer) is abstract;"
        "protected type T is new N with procedure S (@ : Integer); end T;"
        "type D is limited new N with null record; procedure S (Old : in out D; Other : Integer); end P;"
    },
    "a parameter of an operation that overrides a predefined one": {
        "p.ads": "with Ada.Finalization; package P is type T is new Ada.Finalization.Controlled with null record;"
        "procedure Finalize (@ : in out T); end P;"
    },
    "in a pragma before a variant": create_main_files(
        "@ : Integer; type R (D : Boolean) is record case D is pragma Warnings (Off, @); when others => null;"
        " end case; end record;"
    ),
    "in a restriction": {
        "p.ads": "package P is @ : Integer; end P;",
        "q.ads": "pragma Restrictions (No_Use_Of_Entity => P.@); package Q is end Q;",
    },
    "in a mechanism": create_main_files(
        "function F (@ : Integer) return Integer; pragma Import (C, F);"
        "pragma Import_Function (Internal => F, Mechanism => (@ => Reference));"
    ),
    "one pragma per overload": create_main_files(
        "procedure Old; pragma Inline (Old); procedure @ (X : Integer); pragma Inline (@);"
    ),
    "imported with a name": create_main_files('procedure @; pragma Import (C, @, "old");'),
    "an overlay": create_main_files("X : Integer; @ : Integer with Import, Address => X'Address;"),
    "an unresolved name that cannot be a reference": create_main_files(
        "procedure Q is @ : Integer; begin null; end Q;", "Old := 1;"
    ),
}


@pytest.mark.parametrize("files", ROUND_TRIP_CASES.values(), ids=ROUND_TRIP_CASES)
def test_rename_round_trip(files):
    context = create_context(substitute_name(files, "Old"))
    for new_name in ("Fresh_Name", "Old"):
        adalyze.rename(find_start_node(context, files), new_name).apply()
        assert get_unit_texts(context, files) == substitute_name(files, new_name)


BOX_DEFAULT_SOURCE = "generic with procedure {} is <>; package G is end G; procedure {} is null; package I is new G{};"
BINARY_FUNCTION_SOURCE = "type T is null record; function {} (L, R : T) return T is (L); A : T; B : T := {};"

STRUCTURAL_EDIT_CASES = {
    "pragma for two overloads": (
        "procedure Old; procedure @ (X : Integer); pragma Inline (Old);",
        "New_Name",
        "procedure Old; procedure New_Name (X : Integer); pragma Inline (Old, New_Name);",
    ),
    "default actual": (
        BOX_DEFAULT_SOURCE.format("Old", "@", ""),
        "N",
        BOX_DEFAULT_SOURCE.format("Old", "N", " (Old => N)"),
    ),
    "formal with a default": (
        BOX_DEFAULT_SOURCE.format("@", "Old", ""),
        "N",
        BOX_DEFAULT_SOURCE.format("N", "Old", " (N => Old)"),
    ),
    "function to operator": (
        BINARY_FUNCTION_SOURCE.format("@", "Old (A, A)"),
        '"+"',
        BINARY_FUNCTION_SOURCE.format('"+"', '"+" (A, A)'),
    ),
}


@pytest.mark.parametrize(
    ("original", "new_name", "expected"), STRUCTURAL_EDIT_CASES.values(), ids=STRUCTURAL_EDIT_CASES
)
def test_rename_round_trip_with_structural_edits(original, new_name, expected):
    files = create_main_files(original)
    context = create_context(substitute_name(files, "Old"))
    adalyze.rename(find_start_node(context, files), new_name).apply()
    assert get_unit_texts(context, files) == create_main_files(expected)
    adalyze.rename(find_start_node(context, files), "Old").apply()
    assert get_unit_texts(context, files) == substitute_name(files, "Old")


@pytest.mark.parametrize(
    ("old_name", "expression", "new_name", "expected"),
    [
        ('"+"', "A + A+(A)", "Add", "Add (Add (A, A), (A))"),
        ('"+"', 'A + "+" (A, A)', '"-"', 'A - "-" (A, A)'),
        ('"*"', "A*A", '"mod"', "A mod A"),
        ('"+"', "A + A", '"*"', '"*" (A, A)'),
        ('"&"', "A & A -- c\n & A", "Join", "Join (Join (A, A), -- c\n A)"),
    ],
)
def test_rename_operator(old_name, expression, new_name, expected):
    context = create_context(create_main_files(BINARY_FUNCTION_SOURCE.format(old_name, expression)))
    adalyze.rename(get_node_at(context, "m.adb", old_name), new_name).apply()
    assert get_unit_texts(context, ["m.adb"]) == create_main_files(BINARY_FUNCTION_SOURCE.format(new_name, expected))


def test_rename_equality_rewrites_implicit_inequality():
    text = "function {} (L : Integer; R : Float) return Boolean is (True); B : Boolean := {};"
    context = create_context(create_main_files(text.format('"="', "1 = 1.0 or 1 /= 1.0")))
    adalyze.rename(get_node_at(context, "m.adb", '"="'), "Same").apply()
    assert get_unit_texts(context, ["m.adb"]) == create_main_files(
        text.format("Same", "Same (1, 1.0) or not Same (1, 1.0)")
    )


# The new name is N, and `^` marks the expected location of the reason.
REFUSAL_CASES = {
    "same region": ("clash", create_main_files("@ : Integer; ^N : Float;")),
    "homograph": ("clash", create_main_files("procedure @ is null; procedure ^N is null;")),
    "parameter and local": ("clash", create_main_files("procedure Q (@ : Integer) is ^N : Float; begin null; end Q;")),
    "spec and body": (
        "clash",
        {"p.ads": "package P is @ : Integer; end P;", "p.adb": "package body P is ^N : Float; end P;"},
    ),
    "literal and object": ("clash", create_main_files("type E is (@); ^N : Integer;")),
    "labels in two blocks": ("clash", create_main_files("", "begin <<@>> null; end; begin <<^N>> null; end;")),
    "component of an extension": (
        "clash",
        create_main_files(
            "type T is tagged record @ : Integer; end record; type D is new T with record ^N : Float; end record;"
        ),
    ),
    "would override": (
        "override",
        {
            "q.ads": "with P; package Q is type D is new P.T with null record; procedure ^@ (X : D); end Q;",
            "p.ads": TAGGED_PACKAGE.format("N"),
        },
    ),
    "would implement": (
        "inherit two",
        {
            "p.ads": TAGGED_PACKAGE.format("@"),
            "i.ads": "package I is type F is interface; procedure N (X : F) is null; end I;",
            "q.ads": "with I, P; package Q is type D is new P.T and ^I.F with null record; end Q;",
        },
    ),
    "formal named as its generic": ("clash", create_main_files("generic type ^@ is private; package N is end N;")),
    "index named as its entry": (
        "clash",
        create_main_files(
            "protected P is entry N (Boolean); end; protected body P is entry N (for ^@ in Boolean) when @ is "
            "begin null; end; end;"
        ),
    ),
    "expression function named as its type": (
        "clash",
        create_main_files("type N is range 0 .. 1;", "declare function ^@ return N is (1); begin null; end;"),
    ),
    "a parameter hides the result type": (
        "",
        create_main_files("type N is range 0 .. 1; function F (@ : Integer) return ^N;"),
    ),
    "a generic hides a type in its formal part": (
        "",
        create_main_files("type N is range 0 .. 1;", "declare generic X : ^N; package @ is end; begin null; end;"),
    ),
    "named as a generic instantiated as a library unit": (
        "clash",
        {"n.ads": "generic package N is procedure ^@; end N;", "i.ads": "with N; package I is new N;"},
    ),
    "overloaded formals that an instantiation names": (
        "clash",
        create_main_files(
            "generic with procedure ^@; with procedure N (X : Integer) is null; package G is end G;"
            "package I is new G (@ => M);"
        ),
    ),
    "entry family": ("clash", create_main_files("task T is entry ^@ (Boolean); entry N (X : Integer); end T;")),
    "child unit": ("clash", {"p.ads": "package P is ^@ : Integer; end P;", "p-n.ads": "package P.N is end P.N;"}),
    "unit": ("already", {"old.ads": "package @ is end @;", "n.ads": "^package N is end N;"}),
    "captured": (
        "would come to denote the declaration",
        create_main_files("@ : Integer;", "declare N : Integer; begin ^@ := 1; end;"),
    ),
    "captures": (
        "the renamed declaration",
        create_main_files("N : Integer;", "declare @ : Integer; begin ^N := 1; end;"),
    ),
    "captures in another file": (
        "the renamed declaration",
        {
            "p.ads": "package P is @ : Integer; end P;",
            "q.ads": "package Q is N : Integer; end Q;",
            "p-c.ads": "with Q; use Q; package P.C is X : Integer := ^N; end P.C;",
        },
    ),
    "hides its own type": ("", create_main_files("subtype N is Integer;", "declare @ : ^N; begin null; end;")),
    "use-visible homographs hide each other": (
        "hidden, ambiguous",
        create_main_files("package P is @ : Integer; end P; package Q is N : Integer; end Q; use P, Q;", "^N := 1;"),
    ),
    "ambiguous": (
        "ambiguous",
        create_main_files("procedure @ (X : Integer := 0) is null; procedure N is null;", "^N;"),
    ),
    "captured by a pragma": (
        "denote",
        create_main_files("procedure @; procedure N (X : Integer); pragma Inline (^N);"),
    ),
    "captures a default actual": (
        "is <>",
        create_main_files(
            "generic with procedure N is <>; package G is end G; procedure N is null;",
            "declare procedure @ is null; ^package I is new G; begin null; end;",
        ),
    ),
    "unresolved": (
        "does not resolve",
        create_main_files("type R is record @ : Integer; end record;", "Missing.X.^Old := 1;"),
    ),
    "syntax error": ("syntax error", create_main_files("@ : Integer;", "null; ) ^Old 1;")),
    "unterminated string": ("syntax error", create_main_files("@ : Integer;", 'null; "X := ^Old;\nnull;')),
    "unknown pragma": ("unknown pragma", create_main_files("@ : Integer; pragma Mine (^Old);")),
    "pragma for all overloads": (
        "keep their name",
        create_main_files("procedure @; procedure Old (X : Integer); pragma Convention (C, ^Old);"),
    ),
    "link name": ("External_Name", create_main_files("procedure @; ^pragma Import (C, Old);")),
    "link name of an aspect": ("External_Name", create_main_files("@ : Integer with ^Export;")),
}


@pytest.mark.parametrize(("message", "marked_files"), REFUSAL_CASES.values(), ids=REFUSAL_CASES)
def test_unsafe_rename_is_refused(message, marked_files):
    files = {file: text.replace("^", "") for file, text in marked_files.items()}
    context = create_context(substitute_name(files, "Old"))
    name = find_start_node(context, files)
    with pytest.raises(adalyze.RefactoringError) as exception_info:
        adalyze.rename(name, "N")
    file, text = next(item for item in substitute_name(marked_files, "Old").items() if "^" in item[1])
    reasons = exception_info.value.reasons
    assert (file, text.index("^") + 1) in [
        (os.path.basename(reason.filename), reason.column) for reason in reasons if message in reason.message
    ]
    assert name.text == "Old"


@pytest.mark.parametrize(
    "new_name", ["", "2x", "A__B", "A_", "A B", "A.B", "X -- c", "end", "Some", '"x"', "'a'", '"+"']
)
def test_rename_refuses_invalid_name(new_name):
    context = create_context(create_main_files("X : Integer;"))
    with pytest.raises(adalyze.RefactoringError, match="m.adb:1:17: "):
        adalyze.rename(get_node_at(context, "m.adb", "X"), new_name)


@pytest.mark.parametrize("text", ["Integer", "Put_Line", "Finalize", '"="'])
def test_rename_refuses_predefined_entity(text):
    source = (
        "with Ada.Finalization, Ada.Text_IO; package P is type T is new Ada.Finalization.Controlled with null record;"
        'procedure Finalize (X : in out T); function "=" (L, R : T) return Boolean; I : Integer;'
        "procedure Say (S : String) renames Ada.Text_IO.Put_Line; end P;"
    )
    with pytest.raises(adalyze.RefactoringError, match="outside the project|predefined"):
        adalyze.rename(get_node_at(create_context({"p.ads": source}), "p.ads", text), "N")


def test_rename_allows_overloading_and_case_change():
    context = create_context(create_main_files("procedure A is null; procedure B (X : Integer) is null;", "a; B (1);"))
    adalyze.rename(get_node_at(context, "m.adb", "A is"), "b").apply()
    adalyze.rename(get_node_at(context, "m.adb", "b is"), "B").apply()
    assert get_unit_texts(context, ["m.adb"]) == create_main_files(
        "procedure B is null; procedure B (X : Integer) is null;", "B; B (1);"
    )


FILE_ENCODERS = {
    "latin-1": lambda text: text.encode("latin-1"),
    "utf-8": lambda text: text.encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16-be": lambda text: f"\ufeff{text}".encode("utf-16-be"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "mixed": lambda text: text.replace("\n", "\r\n", 1).encode(),
    "tabs and form feeds": lambda text: text.replace(" ", "\t").replace("\nbegin", "\n\fbegin").encode(),
    "ctrl-z": lambda text: text.encode() + b"\x1a",
    "no last line end": lambda text: text.rstrip().encode(),
}


@pytest.mark.parametrize("encode_text", FILE_ENCODERS.values(), ids=FILE_ENCODERS)
def test_rename_preserves_other_bytes(tmp_path, encode_text):
    text = 'procedure M is -- é Old\n   S : String := "ñü"; @ : Integer;\nbegin\n   @ := @; -- ß\nend M;\n'
    write_files(tmp_path, {"m.adb": encode_text(text.replace("@", "Old"))})
    adalyze.rename(adalyze.open_project(tmp_path).find_by_name("M.Old")[0], "Longer").write()
    assert (tmp_path / "m.adb").read_bytes() == encode_text(text.replace("@", "Longer"))
