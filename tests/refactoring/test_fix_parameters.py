import pytest
from contexts import get_node_at
from refactorings import assert_refactors, create_original_context, get_first_refusal

import adalyze


def bind_refactoring(function, *arguments, name="Op", **options):
    return lambda context: function(get_node_at(context, "main.adb", name), *arguments, **options)


def create_main_files(declarations, statements="null;"):
    return {"main.adb": f"procedure Main is\n{declarations}\nbegin\n{statements}\nend Main;"}


def test_add_parameter_updates_overriding_set_and_renamings():
    parameter_marker = "«|; Z : Float»"
    declarations = f"""
        package P is
           type T is tagged null record;
           procedure Op (Self : T{parameter_marker});
           type Child is new T with null record;
           overriding procedure Op (Me : Child{parameter_marker}) is null;
           procedure Alias (X : T'Class) is null;
        end P;
        package body P is
           procedure Op (Self : T{parameter_marker}) is begin Op (T'Class (Self)«|, Z => 1.0»); end Op;
        end P;
        procedure Again (It : P.T{parameter_marker}) renames P.Op;
        C : P.Child;"""
    statements = "C.Op«| (Z => 1.0)»; P.Op (Me => C«|, Z => 1.0»); Again (P.T (C)«|, Z => 1.0»);"
    assert_refactors(
        create_main_files(declarations, statements), bind_refactoring(adalyze.add_parameter, "Z : Float", value="1.0")
    )


@pytest.mark.parametrize(
    ("declarations", "statements", "options"),
    [
        ("procedure Op«| (N : Integer := 0)» is null;", "Op;", {}),
        (
            "procedure Op (A«, B : Float| : Float; N : Integer := 0; B : Float») is null;",
            "Op (1.0, «|B => »2.0);",
            {"before": "b"},
        ),
        ("procedure Op («|N : Integer := 0; »A : Float) is null;", "Op («|7, »1.0);", {"before": "A", "value": "7"}),
        (
            "procedure Op (A : Float«|; N : Integer := 0») is null;",
            "Op («if True then 1.0 else 2.0|(if True then 1.0 else 2.0), N => 7»);",
            {"value": "7"},
        ),
        (
            'function Op«| (N : Integer := 0)» return String is ("a"); C : Character;',
            "C := Op«| (N => 7)» (1);",
            {"value": "7"},
        ),
        (
            "generic procedure Op«| (N : Integer := 0)»; procedure Op«| (N : Integer := 0)» is begin null; end;"
            " procedure Mine is new Op;",
            "Mine«| (N => 7)»;",
            {"value": "7"},
        ),
        (
            "task T is entry Op (1 .. 2)«| (N : Integer := 0)»; end; task body T "
            "is begin accept Op (1)«| (N : Integer := 0)»; end;",
            "T.Op (2)«| (N => 7)»;",
            {"value": "7"},
        ),
        (
            "protected T is entry Op«| (N : Integer := 0)»; end; protected body T "
            "is entry Op«| (N : Integer := 0)» when Op'Count > 0 is begin null; end; end;",
            "T.Op«| (N => 7)»;",
            {"value": "7"},
        ),
    ],
)
def test_add_parameter(declarations, statements, options):
    assert_refactors(
        create_main_files(declarations, statements),
        bind_refactoring(adalyze.add_parameter, "N : Integer := 0", **options),
    )


def test_add_parameter_adds_required_with_clauses():
    files = {
        "p.ads": "«|with Ada.Text_IO;\n\n»package P is procedure Op«| (N : Ada.Text_IO.Count)»; end P;",
        "p.adb": "package body P is procedure Op«| (N : Ada.Text_IO.Count)» is null; end P;",
        "main.adb": "«|with Ada.Text_IO;\n»with P;\nprocedure Main is begin P.Op«| (N => Ada.Text_IO.Line)»; end;",
    }
    assert_refactors(files, bind_refactoring(adalyze.add_parameter, "N : Ada.Text_IO.Count", value="Ada.Text_IO.Line"))


@pytest.mark.parametrize(
    ("declarations", "statements"),
    [
        ("procedure Op« (B : Integer)|» is« pragma Warnings (Off, B);|» begin null; end;", "null;"),
        ("procedure Op« (B : Integer)|» is null;", "Op« (1 + 2)|»; Op« (B => 1)|»;"),
        ("procedure Op (A«, B|», C : Integer := 0) is null;", "Op (1«, 2|», 3); Op (C => 1«, B => 2|»); Op;"),
        (
            "procedure Op (A : Integer«; B : Boolean|») is« pragma Unreferenced (B);|» begin Op (A«, True|»); end;",
            "null;",
        ),
        ("procedure Op (A«, B|» : Integer) is pragma Unreferenced (A«, B|»); begin Op (1«, B|»); end;", "null;"),
    ],
)
def test_remove_parameter(declarations, statements):
    assert_refactors(
        create_main_files(declarations, statements),
        bind_refactoring(adalyze.remove_parameter, "B"),
        check_idempotence=False,
    )


@pytest.mark.parametrize(
    ("declarations", "statements"),
    [
        (
            "procedure Op («A, B, C|C, A, B» : Integer := 0) is null;",
            "Op («1, 2, 3|3, 1, 2»); Op («1|A => 1», C => 3); Op;",
        ),
        (
            "procedure Op («A : Float; B, C : Integer|C : Integer; A : Float; B : Integer») is null;",
            "Op («1.0, 2, 3|3, 1.0, 2»);",
        ),
        (
            "procedure Op («A, B, C|C, A, B» : Integer) is null; X : Integer; package P is X : Integer; end P;",
            "Op («X, P.X, 3|3, X, P.X»);",
        ),
        (
            "function Op («A, B, C|C, A, B» : Integer) return Integer is (A); X : Integer;",
            "X := Op («Op (1, 2, 3), 4, 5|5, Op (3, 1, 2), 4»);",
        ),
        (
            "procedure Op\n («A : Float;  -- first\n  B : Float;\n  C : Integer);  -- last|C : Integer;"
            "  -- last\n  A : Float;  -- first\n  B : Float);»\n"
            "procedure Op («A, B : Float; C : Integer|C : Integer; A, B : Float») is null;",
            "null;",
        ),
    ],
)
def test_reorder_parameters(declarations, statements):
    assert_refactors(
        create_main_files(declarations, statements), bind_refactoring(adalyze.reorder_parameters, ["C", "a", "B"])
    )


OP_DECLARATION = "procedure Op (A, B : Integer) is null;"
TAGGED_DECLARATIONS = (
    "package P is type T is tagged null record; procedure Op (A : T; B : Integer) is null; end P; X : P.T;"
)
ADD_PARAMETER = bind_refactoring(adalyze.add_parameter, "N : Integer := 0")
REMOVE_PARAMETER = bind_refactoring(adalyze.remove_parameter, "A")
SWAP_PARAMETERS = bind_refactoring(adalyze.reorder_parameters, ["B", "A"])
FUNCTION_DECLARATION = "function F return Integer with Import;"


@pytest.mark.parametrize(
    ("refactoring", "declarations", "statements", "reason"),
    [
        (ADD_PARAMETER, "procedure Op is separate;", "null;", "2: its body is not among the sources"),
        (ADD_PARAMETER, "Op : Integer;", "null;", "2: Op is not a subprogram"),
        (
            ADD_PARAMETER,
            f"{OP_DECLARATION} X : access procedure (A, B : Integer);",
            "X := Op'Access;",
            "4: 'Access requires the profile",
        ),
        (
            ADD_PARAMETER,
            f"{OP_DECLARATION} generic with procedure F (A, B : Integer); package G is end; package I is new G (Op);",
            "null;",
            "2: Op is not called here",
        ),
        (
            ADD_PARAMETER,
            f"{OP_DECLARATION} generic with procedure Op (A, B : Integer) is <>; package G is end; package I is new G;",
            "null;",
            "2: this instantiation takes",
        ),
        (ADD_PARAMETER, "generic with procedure Op; package G is end;", "null;", "2: the actuals for this formal"),
        (ADD_PARAMETER, "procedure Op with Import, Convention => C;", "null;", "2: aspect Import binds"),
        (ADD_PARAMETER, "procedure Op; pragma Import (C, Op);", "null;", "2: pragma Import binds"),
        (ADD_PARAMETER, OP_DECLARATION, "Op (Unknown, 1, 2);", "4: Op does not resolve here"),
        (ADD_PARAMETER, "procedure Op (N : Float) is null;", "null;", "2: Op already has a parameter N"),
        (
            ADD_PARAMETER,
            "N : Integer; procedure Op is begin N := 1; end;",
            "null;",
            "2: the result would have an error",
        ),
        (
            ADD_PARAMETER,
            "N : Integer; function Op return Integer is (N);",
            "null;",
            '2: "N" would come to denote a declaration that the change inserts',
        ),
        (ADD_PARAMETER, "procedure Op is N : Float; begin null; end;", "null;", "2: the result would have an error"),
        (
            ADD_PARAMETER,
            "procedure Op is null; procedure Op (X : Integer) is null;",
            "null;",
            "2: the result would have an error",
        ),
        (
            bind_refactoring(adalyze.add_parameter, "N : Integer"),
            OP_DECLARATION,
            "Op (1, 2);",
            "4: this call needs a value for N",
        ),
        (
            bind_refactoring(adalyze.add_parameter, "N : Integer", name="Main"),
            "",
            "null;",
            "1: this may be a main subprogram",
        ),
        (
            bind_refactoring(adalyze.add_parameter, "N : Integer := 0", before="A"),
            TAGGED_DECLARATIONS,
            "X.Op (1);",
            "4: the first parameter must",
        ),
        (
            ADD_PARAMETER,
            "package P is type T is tagged null record; procedure Op (A : T) is null; type C is new T with null record;"
            "procedure Op (A : C; Other : Integer) is null; end P;",
            "null;",
            "2: the new profile would change what this subprogram overrides",
        ),
        (REMOVE_PARAMETER, "function Op (A : Integer) return Integer is (A);", "null;", "2: A is used here"),
        (REMOVE_PARAMETER, "procedure Op (A : Integer) is null with Pre => A > 0;", "null;", "2: A is used here"),
        (
            REMOVE_PARAMETER,
            f"{OP_DECLARATION} {FUNCTION_DECLARATION}",
            "Op (F + 1, 2);",
            "4: this call may have a side effect, and would be removed",
        ),
        (REMOVE_PARAMETER, TAGGED_DECLARATIONS, "null;", "2: calls dispatch on A"),
        (REMOVE_PARAMETER, "procedure Op is null;", "null;", "2: Op has no parameter A"),
        (
            SWAP_PARAMETERS,
            f"{OP_DECLARATION} {FUNCTION_DECLARATION}",
            "Op (F, B => F);",
            '4: "F" and "F" would be evaluated in another order',
        ),
        (SWAP_PARAMETERS, TAGGED_DECLARATIONS, "X.Op (1);", "4: the first parameter must stay the prefix"),
        (SWAP_PARAMETERS, "procedure Op (A, B, C : Integer) is null;", "null;", "2: the order must name each of the 3"),
        (
            bind_refactoring(adalyze.reorder_parameters, ["B", "A"], name='"+"'),
            'function "+" (A, B : Float) return Float is (A);',
            "null;",
            "2: the parameters of an operator",
        ),
    ],
)
def test_unsafe_profile_change_is_refused(refactoring, declarations, statements, reason):
    assert get_first_refusal(create_main_files(declarations, statements), refactoring).startswith(f"main.adb:{reason}")


def test_add_parameter_refuses_override_of_predefined_operation():
    text = """with Ada.Finalization; procedure Main is package P is
        type T is new Ada.Finalization.Controlled with null record; procedure Adjust (X : in out T) is null;
        end P; begin null; end;"""
    refusal = get_first_refusal(
        {"main.adb": text}, bind_refactoring(adalyze.add_parameter, "N : Integer := 0", name="Adjust")
    )
    assert refusal == "main.adb:2: the profile must conform to that of Ada.Finalization.Adjust"


def test_invalid_parameter_declaration_raises_pattern_error():
    with pytest.raises(adalyze.PatternError, match="<declaration>:1:"):
        bind_refactoring(adalyze.add_parameter, "N Integer")(create_original_context(create_main_files(OP_DECLARATION)))
