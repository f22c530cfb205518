import pytest
from contexts import create_context, get_node_at, get_unit
from refactorings import assert_refactors, format_reason

import adalyze

DECLARATIONS = """
    type Byte is mod 256;
    Count, Total : Integer := 0;
    Low, High : Byte := 0;
    Ok : Boolean := True;
    function Next return Integer is begin Count := Count + 1; return Count; end Next;
    function Square (X : Integer) return Integer is (X * X);
    function Widen (X : Byte) return Integer is (Integer (X));
    procedure Log (Text : String; Level : Integer := 0) is begin Total := Level; end Log;
    procedure Trace (Text : String; Level : Integer := 0) is begin Total := Level; end Trace;""".replace("\n", "")


def create_main_files(statements, declarations=""):
    return {"main.adb": f"procedure Main is {DECLARATIONS}\n{declarations}\nbegin\n{statements}\nend Main;"}


# Pattern, template, statements, and the allowance that the replacement needs.
UNSAFE_REPLACEMENTS = [
    ("$X * 0", "0", "Total := «Next * 0|0»;", "dropped-effects"),
    ("Log ($$_);", "", 'Ok := True;« Log ("", Next);|»', "dropped-effects"),
    ("$A and $B", "$A and then $B", "Ok := «Ok and Next > 0|Ok and then Next > 0»;", "dropped-effects"),
    ("if $C then $$S end if", 'Log ("");', '«if Ok then Total := 1; end if;|Log ("");»', "dropped-effects"),
    ("$X ** 2", "$X * $X", "Total := «Next ** 2|Next * Next»;", "repeated-effects"),
    ("$A or else $B", "$A or $B", "Ok := «Ok or else Next > 0|Ok or Next > 0»;", "repeated-effects"),
    (
        "Log ($X, $Y);",
        "while Ok loop Log ($X, $Y); end loop;",
        '«Log ("", Next);|while Ok loop Log ("", Next); end loop;»',
        "repeated-effects",
    ),
    ("$A - $B", "$B - $A", "Total := «Next - Count|Count - Next»;", "reordered-effects"),
    (
        "begin $A; $B; end;",
        "$B; $A;",
        "«begin Count := 1; Total := Count; end;|Total := Count; Count := 1;»",
        "reordered-effects",
    ),
    ("Widen ($X)", "$X", "Ok := «Widen (Low)|Low» + «Widen (High)|High» > 255;", "types"),
    ("begin $$S end;", "loop $$S end loop;", "loop «begin exit; end;|loop exit; end loop;» end loop;", "jumps"),
    (
        "Total := $X;",
        "declare Count : Integer := 1; begin Total := $X; end;",
        "«Total := Count;|declare Count : Integer := 1; begin Total := Count; end;»",
        "bindings",
    ),
]


@pytest.mark.parametrize(("pattern", "template", "statements", "allowance"), UNSAFE_REPLACEMENTS)
def test_replacement_needs_exactly_its_allowance(pattern, template, statements, allowance):
    other_allowances = [kind for kind in adalyze.Allowance if kind != allowance]

    def replace_in_statements(context):
        statements = get_unit(context, "main.adb").root.find(adalyze.SubpBody).f_stmts
        with pytest.raises(adalyze.RefactoringError) as exception_info:
            adalyze.replace(statements, pattern, template, allow=other_allowances)
        assert any(reason.message.endswith(f"[{allowance}]") for reason in exception_info.value.reasons)
        return adalyze.replace(statements, pattern, template, allow=[allowance])

    assert_refactors(create_main_files(statements), replace_in_statements, check_idempotence=False)


@pytest.mark.parametrize(
    ("pattern", "template", "statements"),
    [
        ("$X * 0", "0", "Total := «Square (Count) * 0|0»; Total := Next * 0;"),
        ("$X ** 2", "$X * $X", "Total := «Square (1) ** 2|Square (1) * Square (1)»; Total := Next ** 2;"),
        ("$A - $B", "$B - $A", "Total := «Next - 1|1 - Next»; Total := Next - Next;"),
        ("Log ($$A)", "Trace ($$A)", '«Log|Trace» (Level => Next, Text => "");'),
        ("Log ($$_);", "", 'Log ("", Next);« Log ("", 1);|»'),
        ("Widen ($X)", "$X", 'Ok := «Widen (Low)|Low»\'Image = ""; Total := Widen (Low);'),
        (
            "Total := (if $C then $A else $B);",
            "if $C then Total := $A; else Total := $B; end if;",
            "«Total := (if Ok then Next else 0);|if Ok then Total := Next; else Total := 0; end if;»",
        ),
        (
            "while $C loop $$S end loop;",
            "loop exit when not $C; $$S end loop;",
            "«while Ok loop Count := Next; exit; end loop;|loop exit when not Ok; Count := Next; exit; end loop;»",
        ),
    ],
)
def test_safe_matches_are_replaced_and_others_skipped(pattern, template, statements):
    assert_refactors(
        create_main_files(statements),
        lambda context: adalyze.replace(context, pattern, template),
        check_idempotence=False,
    )


def test_indirect_recursion_is_skipped_with_its_location():
    files = {
        "logs.ads": "package Logs is procedure Info (X : String); end Logs;",
        "logs.adb": """
            with Ada.Text_IO;
            package body Logs is
               procedure Emit (X : String) is begin Ada.Text_IO.Put_Line (X); end Emit;
               procedure Info (X : String) is begin Emit (X); end Info;
            end Logs;""",
        "main.adb": "with Ada.Text_IO;\n«|with Logs;\n»procedure Main is begin "
        '«Ada.Text_IO.Put_Line|Logs.Info» (""); end;',
    }
    reasons = []
    assert_refactors(
        files,
        lambda context: adalyze.replace(context, "Ada.Text_IO.Put_Line ($X)", "Logs.Info ($X)", on_skip=reasons.append),
    )
    assert format_reason(reasons[0]) == 'logs.adb:3: skipped: "Emit" would call itself through "Info" [recursion]'


def test_hidden_library_unit_in_template_is_qualified():
    files = {
        "logs.ads": "package Logs is procedure Info is null; end Logs;",
        "main.adb": """
            «|with Logs;

            »procedure Main is
               package Logs is procedure Info is null; end Logs;
            begin
               «delay 1.0|Standard.Logs.Info»;
            end Main;""",
    }
    assert_refactors(files, lambda context: adalyze.replace(context, "delay 1.0;", "Logs.Info;"))


def collect_refusals(change, **options):
    try:
        change.verify(**options)
    except adalyze.RefactoringError as error:
        return [format_reason(reason) for reason in error.reasons]
    return []


def test_verify_finds_error_in_unchanged_client():
    context = create_context(
        {"p.ads": "package P is X, Y : Integer; end P;", "q.ads": "with P;\npackage Q is Z : Integer := P.X; end Q;"}
    )
    rewrite = context.rewrite()
    rewrite.remove(get_node_at(context, "p.ads", "X").parent)
    [refusal] = collect_refusals(rewrite.finish())
    assert refusal.startswith("q.ads:2: the result would have an error")


def test_verify_ignores_existing_error():
    context = create_context(create_main_files("Missing; Total := 1;"))
    rewrite = context.rewrite()
    rewrite.insert_before(get_node_at(context, "main.adb", "Missing").parent, "Total := 2;")
    assert collect_refusals(rewrite.finish()) == []


def test_verify_accepts_removal_only_if_declared():
    context = create_context(create_main_files('Log ("");\nOk := True;'))
    statement = get_node_at(context, "main.adb", 'Log ("")').parent.parent
    rewrite = context.rewrite()
    rewrite.remove(statement)
    change = rewrite.finish()
    assert collect_refusals(change) == [
        "main.adb:4: this call may have a side effect, and would be removed [dropped-effects]"
    ]
    assert collect_refusals(change, removed=[statement]) == []


def test_extracted_statements_keep_text_and_may_be_redirected():
    context = create_context(create_main_files("Count := 1;\nTotal := Count;  -- last\nOk := True;", "Last : Integer;"))
    first, second, _ = get_unit(context, "main.adb").root.find(adalyze.SubpBody).f_stmts.f_stmts
    rewrite = context.rewrite()
    template = "procedure Part (Count : out Integer) is\nbegin\n   {}\nend Part;"
    rewrite.insert_after(get_node_at(context, "main.adb", "Last").parent.parent.parent, template, [first, second])
    rewrite.replace(first, "Part (Count);")
    rewrite.remove(second)
    change = rewrite.finish()
    [text] = change.new_texts.values()
    assert "   Count := 1;\n   Total := Count;  -- last\nend Part;\nbegin\nPart (Count);\nOk := True;" in text
    assert collect_refusals(change)[0].endswith("would come to denote a declaration that the change inserts [bindings]")
    assert collect_refusals(change, redirected=[first.f_dest.p_xref()]) == []


def test_verify_compares_plain_text_edits():
    context = create_context(create_main_files("Total := Next - Count;"))
    unit = get_unit(context, "main.adb")
    start = unit.text.index("Next - Count")
    change = adalyze.Change.from_edits(context, {unit.filename: [adalyze.TextEdit(start, start + 12, "-Count")]})
    assert collect_refusals(change)[0].endswith("[dropped-effects]")


def test_verify_finds_statement_that_leaves_its_handler():
    context = create_context(create_main_files('begin null; Log (""); exception when others => null; end;'))
    statement = get_node_at(context, "main.adb", 'Log ("")').parent.parent
    rewrite = context.rewrite()
    rewrite.insert_after(statement.parent.parent.parent, statement)
    rewrite.remove(statement)
    assert collect_refusals(rewrite.finish())[0].endswith("other handlers would apply to this statement [jumps]")


def test_verify_finds_changed_default_actual():
    text = """procedure Main is
       generic with procedure Act is <>; package G is end G;
       procedure Act is null;
       package Inner is
          package I is new G;
       end Inner;
    begin null; end Main;"""
    context = create_context({"main.adb": text})
    rewrite = context.rewrite()
    rewrite.insert_before(get_node_at(context, "main.adb", "package I is"), "procedure Act is null;")
    assert collect_refusals(rewrite.finish()) == [
        'main.adb:5: this instance would have another default actual for "Act" (is <>) [bindings]'
    ]


@pytest.mark.parametrize(
    "declaration",
    [
        "type T is new Ada.Finalization.Controlled with null record;"
        "procedure Finalize (X : in out T) with Import; V : T;",
        "function Register return Integer with Import; type T is record Id : Integer := Register; end record; V : T;",
        "type T is tagged null record;",
    ],
)
def test_verify_keeps_only_dependency_on_unit_with_effect(declaration):
    main = 'with Ada.Tags, P;\nprocedure Main is T : Ada.Tags.Tag := Ada.Tags.Internal_Tag ("P.T"); begin null; end;'
    main = main if "tagged" in declaration else "with P;\nprocedure Main is begin null; end;"
    context = create_context({"p.ads": f"with Ada.Finalization; package P is {declaration} end P;", "main.adb": main})
    rewrite = context.rewrite()
    rewrite.remove(get_node_at(context, "main.adb", "^P;"))
    assert collect_refusals(rewrite.finish())[0].startswith("main.adb:1: the elaboration of P has a side effect")


def test_created_file_is_verified_and_written(tmp_path):
    context = create_context({"main.adb": "procedure Main is begin null; end Main;"}, tmp_path)
    rewrite = context.rewrite()
    rewrite.create_file(tmp_path / "p.ads", "package P is procedure Run is null; end P;")
    rewrite.add_with_clause(get_unit(context, "main.adb"), "P")
    rewrite.replace(get_node_at(context, "main.adb", "null"), "P.Run;")
    change = rewrite.finish()
    assert collect_refusals(change) == []
    assert "new file mode 100644\n--- /dev/null\n+++ b/p.ads\n" in change.diff()
    change.write()
    assert (tmp_path / "p.ads").read_text() == "package P is procedure Run is null; end P;\n"


def test_unknown_allowance_is_rejected():
    with pytest.raises(ValueError, match="unknown kind 'effects'"):
        adalyze.Change().verify(allow=["effects"])
