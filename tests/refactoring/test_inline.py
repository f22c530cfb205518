"""Tests of inline."""

import pytest
from contexts import get_node_at
from refactorings import assert_refactors, create_original_context, format_reason, get_first_refusal

import adalyze


def inline_subject(context, filename="main.adb"):
    return adalyze.inline(get_node_at(context, filename, "Subject"))


def create_main_files(declaration, statements):
    return {
        "main.adb": f"""procedure Main (X : Integer; Y : in out Integer; S : in out String) is
   function Next return Integer is begin Y := Y + 1; return Y; end Next;
{declaration}begin
   {statements}
end Main;
"""
    }


@pytest.mark.parametrize(
    ("declaration", "statements"),
    [
        ("Subject : constant := 1 + 2;", "Y := 2 * «Subject|(1 + 2)»;"),
        (
            "Subject : constant Natural := 7;",
            "Y := Y + «Subject|7»; for I in 1 .. «Subject|Natural'(7)» loop null; end loop;",
        ),
        ("Subject : constant Natural := X - 1;", "Y := «Subject|Natural'(X - 1)»;"),
        ("Subject : constant Integer := Y + 1;", "Y := «Subject|(Y + 1)» * 2;"),
        ('Subject : constant String := "{a}";', 'null; S := «Subject|"{a}"»;'),
        ("Subject : Integer renames Y;", "«Subject|Y» := 1; «Subject|Y» := «Subject|Y» + 1;"),
        ("Subject : Character renames S (X);", "«Subject|S (X)» := 'a'; Y := 1; «Subject|S (X)» := 'b';"),
        ("Subject : exception renames Program_Error;", "raise «Subject|Program_Error»;"),
        (
            "function Subject (A, B : Integer) return Integer is (A * B);",
            "Y := «Subject (B => X + 1, A => Y)|Y * (X + 1)»;",
        ),
        ("Subject : constant Integer := Y;", "S (1) := 'a'; if X > 0 then S («Subject|Y») := 'b'; end if; Y := 0;"),
        ("Subject : constant Integer := X + 1;", "if Y > 0 then Y := «Subject|X + 1»; end if;"),
        ("Subject : constant Integer := S'Last;", "for I in 1 .. «Subject|S'Last» loop S (I) := ' '; end loop;"),
        ("Subject : constant Positive := X;", "Y := 0; Y := «Subject|Positive'(X)»;"),
        ("Subject : constant Integer := Next;", "null; Y := X + «Subject|Next»;"),
        ("Subject : Integer renames Next;", "Y := «Subject|Next»;"),
        ("Subject : constant String := Integer'Image (X);", "Y := «Subject|Integer'Image (X)»'Length;"),
        ('Subject : constant String := "ab";', """Y := «Subject|String'("ab")»'Length;"""),
        ("function Subject return Integer renames Next;", "Y := «Subject|Next» + «Subject|Next»;"),
        ("function Subject (A : Integer) return Integer is (A + X);", "Y := «Subject (Next)|Next + X»;"),
        ("function Subject (A : Integer) return Integer is (A + Next);", "Y := 1 + «Subject (X)|(X + Next)»;"),
        ("function Subject (A : Natural) return Integer is (A + 1);", "Y := 2 * «Subject (X)|(Natural'(X) + 1)»;"),
    ],
)
def test_uses_are_replaced(declaration, statements):
    assert_refactors(create_main_files(f"«   {declaration}\n|»", statements), inline_subject, check_idempotence=False)


def test_commented_declaration_is_kept():
    files = create_main_files("   Subject : constant := 3;  --  the limit\n", "Y := «Subject|3»;")
    assert_refactors(files, inline_subject, check_idempotence=False)


def test_names_are_expanded_in_other_units():
    files = {
        "p.ads": "package P is\n   Base : constant := 2;\n   Subject : constant := Base + 1;\nend P;\n",
        "main.adb": "with P;\nprocedure Main (Y : out Integer) is\nbegin\n   Y := «P.Subject|P.Base + 1»;\nend Main;\n",
    }
    assert_refactors(files, inline_subject, check_idempotence=False)


@pytest.mark.parametrize(
    ("declaration", "statements", "expected_message"),
    [
        ("Subject : Integer := 1;", "Y := Subject;", "not a constant"),
        ("Subject : constant := 1;", "null;", "has no uses"),
        ("Subject : constant Integer := Next;", "Y := Subject + Subject;", "would be repeated"),
        ("Subject : constant Integer := Next;  --  kept", "Y := Subject;", "would be repeated"),
        ("Subject : constant Integer := Next;", "S (1) := ' '; Y := Subject;", "not evaluated next"),
        ("Subject : constant Integer := Next;", "if X > 0 then Y := Subject; end if;", "not evaluated next"),
        ("Subject : constant Integer := Next;", "while Subject > X loop null; end loop;", "not evaluated next"),
        ("Subject : constant Integer := Next;", "Y := Subject; exception when others => null;", "not evaluated next"),
        ("Subject : constant Integer := Next; Z : Integer := Y;", "Z := Subject;", "whose order"),
        ("Subject : constant Integer := Next;", "S (Y) := Character'Val (Subject);", "whose order"),
        ("Subject : constant Integer := Y;", "loop S (Subject) := ' '; Y := 1; end loop;", "reads a variable"),
        ("Subject : constant Integer := Y;", "S (Next) := ' '; Y := Subject;", "reads a variable"),
        ("Subject : constant Integer := Y;", "Y := (if X = 0 then 0 elsif Next = 0 then Subject else 1);", "reads a"),
        ("Subject : constant Integer := Y; function F return Integer is (Subject);", "Y := F;", "at another time"),
        ("Subject : constant Integer := Y; type R is record C : Integer := Subject; end record;", "null;", "another"),
        ("Subject : constant String := S;", "for C of Subject loop S (2) := C; end loop;", "reads a variable"),
        ("Subject : constant String := S;", "Y := Subject (1)'Size;", "must remain a name"),
        ("Subject : constant Integer := X + 1;", "Y := Subject; exception when others => null;", "may handle"),
        ("Subject : constant Positive := X;", "if Y = 0 then return; end if; Y := Subject;", "not always be made"),
        ("function Subject (A : Integer) return Integer is (Y + A);", "Y := Subject (Next);", "order of this argument"),
        ("Subject : constant Integer := Y;", "Y := 0; Y := Subject;", "reads a variable"),
        ("Subject : constant Integer := Y;", "Y := Next + Subject;", "reads a variable"),
        ("Subject : constant Integer := 1 / X;", "if Y > 0 then Y := Subject; end if;", "may fail a check"),
        ("Subject : Character renames S (Y);", "Y := 2; Subject := 'a';", "reads a variable"),
        ("Subject : constant Integer := X;", "for X in 1 .. 2 loop Y := Subject; end loop;", "[bindings]"),
        ("Subject : constant Integer := 1;", "Y := Subject'Size;", "must remain a name"),
        ("function Subject (A : Integer) return Integer is (A + A);", "Y := Subject (Next);", "side effect"),
        ("function Subject (A : Natural) return Integer is (0);", "Y := Subject (X);", "may fail a check"),
        ("function Subject (A : Integer) return Integer is (1 / A);", "Y := Subject (0);", "would become static"),
        ("function Subject return Integer is (0);", "Y := 1 / Subject;", "would become static"),
        ("function Subject (A : Natural) return Integer is (A + X);", "Y := Subject (-1);", "may not belong"),
        ("function Subject (A : Integer) return Integer is (Subject (A));", "Y := Subject (1);", "its own definition"),
    ],
)
def test_refusal(declaration, statements, expected_message):
    assert expected_message in get_first_refusal(create_main_files(f"   {declaration}\n", statements), inline_subject)


ALIASES = """package body P is
   type Row is array (Positive range <>) of Integer;
   type Buffer (Size : Natural := 0) is record Data : Row (1 .. Size); end record;
   Count, Other : aliased Integer := 0;
   Global : Buffer;
   Pointer : access Integer := Count'Access;
   protected Clock is function Read return Integer; private Time : Integer := 0; end Clock;
   protected body Clock is function Read return Integer is (Time); end Clock;
   procedure Show (Item : Buffer) is begin Global := (0, (others => 0)); Other := Item.Size; end Show;
   procedure Run (Formal : Buffer; Y : out Integer) is
      Local : Buffer;
%s   begin
      %s
   end Run;
end P;
"""


@pytest.mark.parametrize(
    ("definition", "statements"),
    [
        ("Integer := Count", "Pointer.all := 1; Y := Subject;"),
        ("Integer := Pointer.all", "Count := 1; Y := Subject;"),
        ("Integer := Formal.Size", "Global := Local; Y := Subject;"),
        ("Integer := Local.Data'Length", "Local := Global; Y := Subject;"),
        ("Buffer := Global", "Show (Subject);"),
        ("Integer := Clock.Read", "Y := Subject - Subject;"),
    ],
)
def test_variable_that_changes_through_another_name_is_refused(definition, statements):
    files = {"p.ads": "package P is end P;", "p.adb": ALIASES % (f"Subject : constant {definition};\n", statements)}
    message = get_first_refusal(files, lambda context: inline_subject(context, "p.adb"))
    assert "may change before a use" in message or "would be repeated" in message


@pytest.mark.parametrize(
    ("definition", "statements"),
    [
        ("Integer := Count", "Other := 1; Y := «Subject|Count»;"),
        ("Integer := Formal.Size", "Local := Global; Y := «Subject|Formal.Size»;"),
        ("Integer := Local.Size", "Show (Global); Pointer.all := 1; Y := «Subject|Local.Size»;"),
    ],
)
def test_unrelated_writes_are_accepted(definition, statements):
    body = ALIASES % (f"«      Subject : constant {definition};\n|»", statements)
    files = {"p.ads": "package P is pragma Elaborate_Body; end P;", "p.adb": body}
    assert_refactors(files, lambda context: inline_subject(context, "p.adb"), check_idempotence=False)


def test_qualified_prefix_needs_ada_2012():
    files = create_main_files('   Subject : constant String := "ab";\n', "Y := Subject'Length;")
    files["main.adb"] = "pragma Ada_05;\n" + files["main.adb"]
    assert "before Ada 2012" in get_first_refusal(files, inline_subject)


def test_with_clauses_follow_the_definition():
    files = {
        "q.ads": "package Q is\n   Base : constant := 2;\nend Q;\n",
        "p.ads": "with Q; use Q;\npackage P is\n   Subject : constant := Base + 1;\nend P;\n",
        "main.adb": "with «P|Q»;\nprocedure Main (Y : out Integer) is begin Y := «P.Subject|Q.Base + 1»; end Main;\n",
    }
    assert_refactors(files, inline_subject, check_idempotence=False)


RENAMED_PROCEDURE = "   procedure Set (To : Integer := 0) is null;\n%s"
RENAMING = "   procedure Subject (Value : Integer := 1) renames Set;\n"


def test_selectors_of_a_subprogram_renaming_are_replaced():
    files = create_main_files(RENAMED_PROCEDURE % f"«{RENAMING}|»", "«Subject (Value|Set (To» => 2);")
    assert_refactors(files, inline_subject, check_idempotence=False)


def test_default_of_a_subprogram_renaming_is_refused():
    assert "uses a default" in get_first_refusal(
        create_main_files(RENAMED_PROCEDURE % RENAMING, "Subject;"), inline_subject
    )


def test_then_gets_its_own_line_after_a_multiline_definition():
    declaration = "«   Subject : constant Boolean := X > 0\n     and X < 9;\n|»"
    files = create_main_files(declaration, "if «Subject |X > 0\n     and X < 9\n   »then\n      Y := 0;\n   end if;")
    assert_refactors(files, inline_subject, check_idempotence=False)


def test_aggregate_is_refused_as_a_generic_actual():
    declarations = """Subject : constant String := (1 => 'a');
       generic Text : String; package G is end G; package I is new G (Subject);"""
    assert "aggregate actual" in get_first_refusal(create_main_files(declarations, "null;"), inline_subject)


def test_possible_use_in_a_file_with_a_syntax_error_is_reported():
    files = {
        "p.ads": "package P is\nprivate\n   Subject : constant := 1;\n   X : Integer := Subject;\nend P;\n",
        "p-c.adb": 'procedure P.C is begin if ( then "X := Subject; end P.C;',
    }
    change = inline_subject(create_original_context(files), "p.ads")
    assert [*change.new_texts.values()] == [files["p.ads"].replace(":= Subject", ":= 1")]
    assert list(map(format_reason, change.skipped)) == [
        "p-c.adb:1: Subject may be used here: the file has a syntax error"
    ]


def test_write_of_another_component_through_an_access_value_is_accepted():
    source = """procedure Main is
   type Node; type Link is access Node; type Node is record Previous, Next : Link; end record;
   procedure Run (X, Y : Link) is
«      Subject : constant Link := X.Previous;
|»   begin
      Y.%s := null;
      Y.Next := «Subject|X.Previous»;
   end Run;
begin null; end Main;
"""
    assert_refactors({"main.adb": source % "Next"}, inline_subject, check_idempotence=False)
    assert "may change" in get_first_refusal({"main.adb": source % "Previous"}, inline_subject)


def test_dereference_is_implicit_before_a_selector():
    declarations = "   type R is record C : Integer; end record;\n   P : constant access R := new R;\n"
    declarations += "«   Subject : R renames P.all;\n|»"
    files = create_main_files(declarations, "«Subject|P.all» := (C => «Subject|P».C);")
    assert_refactors(files, inline_subject, check_idempotence=False)
