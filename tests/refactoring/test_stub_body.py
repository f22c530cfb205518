"""Tests of stub_body."""

import pytest
from contexts import create_context, get_unit

import adalyze


def write_stubs(directory, files, filename="p.ads"):
    context = create_context(files, directory)
    adalyze.stub_body(get_unit(context, filename)).write()
    assert not adalyze.stub_body(get_unit(context, filename))
    return (directory / "p.adb").read_text()


def test_body_is_created(tmp_path):
    specification = """
        package P is
           procedure Put
             (X : Integer;  --  the value
              Y : Integer := 0)
           with Pre => X > 0;
           function "+" (X : String) return String;
           function Known return Integer is (1);
           procedure External with Import;
        end P;
        """
    assert (
        write_stubs(tmp_path, {"p.ads": specification})
        == """package body P is

   procedure Put
     (X : Integer;
      Y : Integer := 0)
   is
   begin
      raise Program_Error with "Put is not implemented";
   end Put;

   function "+" (X : String) return String is
   begin
      return raise Program_Error with \"""+"" is not implemented";
   end "+";

end P;
"""
    )


@pytest.mark.parametrize(
    ("declarations", "expected_text"),
    [
        ("task T;", "task body T is"),
        ("task type T is entry E; end T;", "task body T is"),
        (
            "protected type T is entry E (Boolean) (X : Integer); end T;",
            "entry E (for Entry_Index in Boolean) (X : Integer)",
        ),
        ("protected T is procedure Q; end T;", "protected body T is"),
        ("generic package G is procedure Q; end G;", "package body G is"),
        ("generic procedure G;", "procedure G is"),
        ("pragma Elaborate_Body;", "package body P is\nend P;"),
        ("private type T (D : Integer); type A is access T;", "type T (D : Integer) is null record;"),
    ],
)
def test_each_kind_of_declaration_is_completed(tmp_path, declarations, expected_text):
    assert expected_text in write_stubs(tmp_path, {"p.ads": f"package P is\n   {declarations}\nend P;\n"})


@pytest.mark.parametrize("filename", ["p.ads", "p.adb"])
def test_existing_body_is_completed(tmp_path, filename):
    files = {
        "p.ads": "package P is\n   procedure A;\n   procedure A (X : Integer);\nend P;\n",
        "p.adb": "package body P is\n   procedure A is null;  --  done\nend P;\n",
    }
    assert "is null;  --  done\n\n   procedure A (X : Integer) is\n   begin\n" in write_stubs(tmp_path, files, filename)


def test_limited_view_gets_a_with_clause(tmp_path):
    files = {
        "q.ads": "package Q is type T is tagged null record; end Q;",
        "p.ads": "limited with Q; package P is procedure A (X : Q.T'Class); end P;",
    }
    assert write_stubs(tmp_path, files).startswith("with Q;\n\npackage body P is\n")


def test_specification_that_needs_no_body_is_unchanged():
    assert not adalyze.stub_body(get_unit(create_context({"p.ads": "package P is X : Integer; end P;"}), "p.ads"))


def test_syntax_error_is_refused():
    with pytest.raises(adalyze.RefactoringError, match=r"p.ads:1:\d+: the file has a syntax error"):
        adalyze.stub_body(get_unit(create_context({"p.ads": "package P is procedure A (; end P;"}), "p.ads"))


def test_body_gets_the_default_name_without_a_naming_scheme(tmp_path):
    (tmp_path / "p.ads").write_text("package P is procedure A; end P;")
    context = adalyze.AnalysisContext(unit_provider=adalyze.UnitProvider.auto([tmp_path / "p.ads"]))
    assert adalyze.stub_body(context.get_from_file(tmp_path / "p.ads")).filenames == [str(tmp_path / "p.adb")]


def test_stub_gets_a_boxed_comment_if_another_body_has_one(tmp_path):
    body = "package body P is\n\n   -------\n   -- A --\n   -------\n\n   procedure A is begin null; end A;\nend P;\n"
    text = write_stubs(tmp_path, {"p.ads": "package P is\n   procedure A;\n   procedure B;\nend P;\n", "p.adb": body})
    assert "end A;\n\n   -------\n   -- B --\n   -------\n\n   procedure B is\n" in text


def test_function_returns_a_recursive_call_in_an_ada_2005_body(tmp_path):
    files = {
        "p.ads": "package P is\n   function F (X : Float) return Float;\nend P;\n",
        "p.adb": "pragma Ada_05;\npackage body P is\nend P;\n",
    }
    assert 'with "F is not implemented";\n      return F (X);\n' in write_stubs(tmp_path, files)


def test_version_pragma_of_the_specification_does_not_apply_to_the_body(tmp_path):
    files = {"p.ads": "pragma Ada_05;\npackage P is function F return Float; end P;"}
    assert "return raise Program_Error" in write_stubs(tmp_path, files)
