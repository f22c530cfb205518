"""Tests of extract_subprogram and extract_variable. In a source, ⟦ and ⟧ delimit the selection."""

import textwrap

import pytest
from contexts import create_context, get_unit, write_files

import adalyze


def select_marked(source):
    source = textwrap.dedent(source).lstrip("\n")
    context = create_context({"main.adb": source.replace("⟦", "").replace("⟧", "")})
    prefixes = source.partition("⟦")[0], source.replace("⟦", "").partition("⟧")[0]
    start, end = (adalyze.Sloc(text.count("\n") + 1, len(text.rpartition("\n")[2]) + 1) for text in prefixes)
    return adalyze.select_nodes(get_unit(context, "main.adb"), adalyze.SlocRange(start, end))


def extract_subprogram(source, name="Part"):
    [text] = adalyze.extract_subprogram(select_marked(source), name).new_texts.values()
    return text


def extract_variable(source, name="Part"):
    [text] = adalyze.extract_variable(select_marked(source)[0], name).new_texts.values()
    return text


def create_source(statements, declarations=""):
    return f"""procedure Main is
   type Small is range 1 .. 10;
   type Vector is array (Positive range <>) of Integer;
   type Pair is record A, B : Integer; end record;
   Count : Integer := 0;
   function Next return Integer is begin Count := Count + 1; return Count; end Next;
   procedure Run (X : Natural; S : Small; V : in out Vector; Y : out Integer) is
      P : Pair := (1, 2);
      {declarations or "Z : Integer := 0;"}
   begin
      Y := 0;
      {statements}
   end Run;
begin
   null;
end Main;
"""


def test_statements_move_with_comments_and_modes_follow_data_flow():
    assert extract_subprogram("""
        procedure Main is
           procedure Run (X : Integer; Y : out Integer) is
              Sum, Twice : Integer := 0;
           begin
              ⟦Sum := Sum + X;  --  first
              --  second
              Twice := 2 * Sum;⟧  --  third
              Y := Sum + Twice;
           end Run;
        begin
           null;
        end Main;
        """) == textwrap.dedent("""\
        procedure Main is
           procedure Part
             (Sum : in out Integer;
              X : Integer;
              Twice : out Integer)
           is
           begin
              Sum := Sum + X;  --  first
              --  second
              Twice := 2 * Sum;  --  third
           end Part;

           procedure Run (X : Integer; Y : out Integer) is
              Sum, Twice : Integer := 0;
           begin
              Part (Sum, X, Twice);
              Y := Sum + Twice;
           end Run;
        begin
           null;
        end Main;
        """)


@pytest.mark.parametrize(
    ("statements", "declarations", "expected_profile"),
    [
        ("⟦if X > 0 then Y := 1; end if;⟧", "", "procedure Part (X : Natural; Y : in out Integer) is"),
        ("⟦P.A := 1;⟧ Y := P.B;", "", "procedure Part (P : in out Pair) is"),
        ("for I in V'Range loop ⟦Count := I;⟧ end loop;", "", "procedure Part (I : Positive) is"),
        ("for E of W loop ⟦E := E + 1;⟧ end loop;", "W : Vector (1 .. 2);", "procedure Part (E : in out Integer) is"),
        ("⟦loop exit; end loop;⟧", "", "procedure Part is"),
        ("Y := ⟦X - 1⟧;", "", "function Part (X : Natural) return Integer is"),
        ("Y := Integer (⟦S + S⟧ - 2);", "", "function Part (S : Small) return Small'Base is"),
        ("begin ⟦Z := 1; Count := 1 / X;⟧ exception when others => Y := Z; end;", "", "Part (X : Natural) is"),
        ("⟦Z := X;⟧", "Z : Integer range 1 .. 2;", "      procedure Part (X : Natural) is"),
        ("⟦case X is when K => null; when others => null; end case;⟧", "K : constant Integer := 1;", "(X : Natural)"),
        ("⟦Z := 1; Bump;⟧", "Z : Integer; procedure Bump is begin Z := Z + 1; end;", "      procedure Part is"),
        ("⟦R := 1; Count := P.A;⟧", "R : Integer renames P.A;", "      procedure Part is"),
    ],
)
def test_subprogram_profile(statements, declarations, expected_profile):
    assert expected_profile in extract_subprogram(create_source(statements, declarations))


def test_declaration_is_added_if_another_body_has_one():
    source = "procedure Main is\n   procedure Run;\n   procedure Run is\n   begin\n      ⟦null;⟧\n   end Run;\n"
    assert "   procedure Part;\n\n   procedure Part is\n" in extract_subprogram(source + "begin\n   Run;\nend Main;\n")


def test_crlf_is_preserved():
    text = extract_subprogram(create_source("⟦Y := X;⟧").replace("\n", "\r\n"))
    assert "Part (Y, X);" in text
    assert text.count("\n") == text.count("\r\n")


@pytest.mark.parametrize(
    ("statements", "name", "expected_message"),
    [
        ("⟦if X = 0 then return; end if;⟧", "Part", "jumps out of the range"),
        ("loop ⟦exit;⟧ end loop;", "Part", "jumps out of the range"),
        ("goto L; ⟦null; <<L>> null;⟧", "Part", "jumps into the range"),
        ("⟦Y := 1; if⟧ X > 0 then null; end if;", "Part", "whole statements"),
        ("⟦Y := 1;⟧", "end", "reserved word"),
        ("⟦Y := 1;⟧", "next", "already declared"),
        ("⟦Y⟧ := 1;", "Part", "used as a variable"),
        ("Y := ⟦2 ** 40⟧ / 2 ** 39;", "Part", "evaluated exactly"),
        ("V := ⟦(others => 0)⟧;", "Part", "bounds of an array aggregate"),
        ("case X is when ⟦1⟧ => null; when others => null; end case;", "Part", "static"),
        ("for E of V loop ⟦E := 1; Y := V (1);⟧ end loop;", "Part", "E cannot be a parameter"),
    ],
)
def test_subprogram_refusal(statements, name, expected_message):
    with pytest.raises(adalyze.RefactoringError, match=rf"main.adb:12:\d+: .*{expected_message}"):
        extract_subprogram(create_source(statements), name)


def test_constant_gets_a_block_around_its_statement():
    expected = """
      declare
         Part : constant Integer := X - 1;
      begin
         if Part > 0 then
            Y := 1;  --  positive
         end if;
      end;
"""
    statement = "if ⟦X - 1⟧ > 0 then\n         Y := 1;  --  positive\n      end if;"
    assert expected in extract_variable(create_source(statement))


def test_constant_of_first_statement_joins_the_declarations():
    source = "procedure Main (X : in out Integer) is\n{}begin\n   X := {};\nend Main;\n"
    expected = source.format("   Part : constant Integer := X + 1;\n", "Part")
    assert extract_variable(source.format("", "⟦X + 1⟧")) == expected


@pytest.mark.parametrize(
    ("statements", "declarations", "expected_text"),
    [
        ("⟦V (X)⟧ := 1;", "", "Part : Integer renames V (X);"),
        ("P := ⟦P⟧;", "", "Part : Pair renames P;"),
        ("Y := ⟦Next⟧ + X;", "", "Part : constant Integer := Next;"),
        ("Y := ⟦V'Length⟧;", "", "Part : constant Integer := V'Length;"),
        ("null;", "Z : Small := ⟦S + S⟧ - S;", "Part : constant Small'Base := S + S;\n      Z : Small := Part - S;"),
    ],
)
def test_variable_declaration(statements, declarations, expected_text):
    assert expected_text in extract_variable(create_source(statements, declarations))


@pytest.mark.parametrize(
    ("statements", "expected_message"),
    [
        ("if X > 0 and then ⟦1 / X⟧ > 0 then null; end if;", "conditionally or repeatedly"),
        ("while ⟦Y + 1⟧ < 9 loop Y := Y + 1; end loop;", "conditionally or repeatedly"),
        ("if X = 0 then null; elsif ⟦1 / X⟧ = 1 then null; end if;", "conditionally or repeatedly"),
        ("V := (others => ⟦Next⟧);", "conditionally or repeatedly"),
        ("Y := Count + ⟦Next⟧;", "order"),
        ("Y := Next + ⟦Count⟧;", "order"),
        ("Y := ⟦@ + 1⟧;", "@ cannot be moved"),
        ("Y := ⟦Integer⟧ (S);", "not an expression with a value"),
    ],
)
def test_variable_refusal(statements, expected_message):
    with pytest.raises(adalyze.RefactoringError, match=rf"main.adb:12:\d+: .*{expected_message}"):
        extract_variable(create_source(statements))


def test_variable_name_must_not_capture_a_reference():
    with pytest.raises(adalyze.RefactoringError, match="bindings"):
        extract_variable(create_source("Y := ⟦X + 1⟧ + Count;"), "Count")


def test_comment_that_would_exceed_the_line_length_is_refused(tmp_path):
    source = f"procedure Main is\nbegin\n   if True then\n      --  {'x' * 30}\n      null;\n   end if;\nend Main;\n"
    project = 'project P is package Compiler is for Switches ("Ada") use ("-gnatyM40"); end Compiler; end P;'
    write_files(tmp_path, {"p.gpr": project, "main.adb": source})
    root = adalyze.open_project(tmp_path / "p.gpr").get_from_file(tmp_path / "main.adb").root
    with pytest.raises(adalyze.RefactoringError, match=r"main.adb:4:1: .* would exceed the limit of 40"):
        adalyze.extract_subprogram(root.find(adalyze.IfStmt), "Part")


def test_nested_subprogram_follows_a_blank_line():
    text = extract_subprogram("procedure Main is\n   X : Integer;\nbegin\n   ⟦X := 1;⟧\nend Main;\n")
    assert "   X : Integer;\n\n   procedure Part (X : out Integer) is\n" in text


def test_latin_1_file_with_tabs_and_upper_case(tmp_path):
    source = "PROCEDURE MAIN IS\r\n\tX : INTEGER := 0;\r\nBEGIN\r\n\tx := 1;  --  été\r\n\tX := X + 1;\r\nEND MAIN;\r\n"
    root = get_unit(create_context({"main.adb": source.encode("latin-1")}, tmp_path), "main.adb").root
    adalyze.extract_subprogram(root.findall(adalyze.AssignStmt), "Part").write()
    assert (tmp_path / "main.adb").read_bytes().decode("latin-1").split("\r\n")[2:] == [
        "",
        "\tprocedure Part (X : out INTEGER) is",
        "\tbegin",
        "\t\tx := 1;  --  été",
        "\t\tX := X + 1;",
        "\tend Part;",
        "BEGIN",
        "\tPart (X);",
        "END MAIN;",
        "",
    ]


def test_boxed_comment_stays_with_its_body_and_the_new_body_gets_one():
    box = "   ---------\n   -- Run --\n   ---------\n\n"
    run = "   procedure Run is\n   begin\n      %s\n   end Run;\n"
    part = (
        "   ----------\n   -- Part --\n   ----------\n\n   procedure Part is\n   begin\n      null;\n   end Part;\n\n"
    )
    source = "procedure Main is\n%sbegin\n   Run;\nend Main;\n"
    assert extract_subprogram(source % (box + run % "⟦null;⟧")) == source % (part + box + run % "Part;")


def test_subtype_mark_that_a_local_variable_hides_is_expanded():
    source = """procedure Main is
       type Result is tagged null record;
       function Count (R : Result'Class) return Integer is (0);
       procedure Run (R : Result'Class) is
          Result : Integer := 0;
       begin
          ⟦Result := Result + Count (R);⟧
       end Run;
    begin null; end Main;"""
    assert "(Result : in out Integer; R : Main.Result'Class)" in extract_subprogram(source)


def test_result_type_gets_a_with_clause():
    files = {
        "q.ads": "package Q is type T is (A, B); end Q;",
        "p.ads": "with Q; package P is function F return Q.T; procedure Put (X : Q.T); end P;",
        "main.adb": "with P;\nprocedure Main is\nbegin\n   P.Put (P.F);\nend Main;\n",
    }
    argument = get_unit(create_context(files), "main.adb").root.find(adalyze.ParamAssoc).f_r_expr
    [text] = adalyze.extract_variable(argument, "Part").new_texts.values()
    assert text.startswith("with P;\nwith Q;\nprocedure Main is\n   Part : constant Q.T := P.F;\n")


def test_call_with_a_side_effect_is_extracted_from_an_assignment():
    assert "Part : constant Integer := Next;" in extract_variable(create_source("Count := ⟦Next⟧;"))


def test_component_of_a_mutable_record_is_copied():
    declarations = (
        "type R (D : Boolean := True) is record case D is when others => C : Pair; end case; end record; M : R;"
    )
    assert "Part : constant Pair := M.C;" in extract_variable(create_source("P := ⟦M.C⟧;", declarations))


def test_value_outside_the_first_subtype_gets_the_base_subtype():
    assert "Part : constant Small'Base := Small'Pred (S);" in extract_variable(
        create_source("Y := Integer (⟦Small'Pred (S)⟧);")
    )
    assert "I : Small'Base" in extract_subprogram(create_source("for I in 0 .. S loop ⟦Y := Integer (I);⟧ end loop;"))


@pytest.mark.parametrize(("comment_length", "is_wrapped"), [(75, True), (30, False), (130, False)])
def test_new_lines_keep_to_the_length_of_the_other_lines(comment_length, is_wrapped):
    header = f"{'-' * comment_length}\n" * 3
    value = " + ".join(["Count"] * 8)
    source = f"{header}procedure Main (Count : in out Integer) is\nbegin\n   Count := ⟦{value}⟧;\nend Main;\n"
    assert (f"constant Integer := {value};" not in extract_variable(source)) is is_wrapped


def test_expanded_name_is_not_shortened_to_a_hidden_unit():
    files = {
        "p.ads": "package P is end P;",
        "p-b.ads": "package P.B is type T is (X, Y); function F return T; procedure Put (V : T); end P.B;",
        "p-c.ads": "package P.C is end P.C;",
        "p-c-b.adb": "with P.B;\nprocedure P.C.B is\nbegin\n   P.B.Put (P.B.F);\nend P.C.B;\n",
    }
    argument = get_unit(create_context(files), "p-c-b.adb").root.find(adalyze.ParamAssoc).f_r_expr
    [text] = adalyze.extract_variable(argument, "Part").new_texts.values()
    assert "Part : constant P.B.T := P.B.F;" in text
