"""gnatprep's directives and symbols."""

import pytest
from hypothesis import given, settings, strategies as st
from project_trees import create_files, format_gpr, load_gpr

import adalyze
from adalyze.lexer.preprocessor import Preprocessor
from adalyze.syntax.wrapping import unwrap

SYMBOLS = {"Yes": "True", "No": "false", "OS": '"Linux"', "Word": "linux", "N": "12", "Unit": "Ada.Text_IO", "E": ""}


def join_spellings(table):
    return " ".join(table.get_spelling(token) for token in range(table.token_count - 1))


@pytest.mark.parametrize(
    "condition, is_true",
    [
        ("YES", True),
        ("not Yes then -- comment", False),
        ('OS = "LINUX"', True),
        ("OS = Word", True),
        ("N = 16#C# and N > 1_1 and N <= 12", True),
        ("not N = 12", False),
        ("Other'Defined", False),
        ("Other'Defined and then Other", False),
        ("Yes or else Other", True),
        ("(not No) and (No or Yes)", True),
    ],
)
def test_condition_evaluation(condition, is_true):
    table = Preprocessor(SYMBOLS).scan_text(f"#if {condition}\nthis\n#else\nthat\n#end if;\n")
    assert (join_spellings(table), table.diagnostics) == ("this" if is_true else "that", [])


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_nesting_and_inactive_ranges(line_end):
    lines = ["#if No", " a 'x", " #if Other", " b", " #else", " c", " #end if;", "#elsif Yes", "d", "#elsif Yes", "e"]
    text, preprocessor = line_end.join([*lines, "# end if;", "f"]), Preprocessor(SYMBOLS)
    table = preprocessor.scan_text(text)
    assert (join_spellings(table), table.diagnostics) == ("d f", [])
    assert [text[start:end].strip() for start, end in preprocessor.inactive_ranges(text)] == ["a 'x", "b", "c", "e"]


@pytest.mark.parametrize(
    "text, location, message",
    [
        ("#if Other\na\n#else\nb\n#end if;", (1, 5), 'Unknown symbol "Other"'),
        ("#if N\n#end if;", (1, 5), 'The value of symbol "N" is not True or False'),
        ("#if Yes or No and No\n#end if;", (1, 15), '"or" and "and" cannot be mixed without parentheses'),
        ("\n#if Yes", (2, 1), 'This "#if" has no "#end if;"'),
        ("#else", (1, 2), 'No "#if" comes before this "#else"'),
        ("#define X", (1, 2), 'Expected "if", "elsif", "else" or "end if", found "define"'),
    ],
)
def test_invalid_directive_diagnostic(text, location, message):
    table = Preprocessor(SYMBOLS).scan_text(text)
    assert [(table.get_line_column(start), actual_message) for start, _, actual_message in table.diagnostics] == [
        (location, message)
    ]
    assert join_spellings(table) == ""


def test_unknown_symbol_diagnostic():
    assert Preprocessor(SYMBOLS).scan_text("$Unit + $Other").diagnostics == [(8, 14, 'Unknown symbol "Other"')]


def test_locations_after_substitution_refer_to_original_text():
    text = 'X : T := $Unit.F ($N$E, "$N", After); -- $N'
    context = adalyze.AnalysisContext(file_reader=FixedSymbolsReader())
    unit = context.get_from_buffer("x.ads", text, rule="object_decl_rule")
    assert (unit.diagnostics, unit.text) == ([], text)
    assert str(unit.root.find(adalyze.IntLiteral).sloc_range) == "1:19-1:21"
    assert str(unit.root.findall(adalyze.Identifier)[-1].sloc_range) == "1:31-1:36"
    assert [text[start:end] for start, end in Preprocessor(SYMBOLS).substituted_ranges(text)] == ["$Unit", "$N", "$E"]


def test_nodes_have_substituted_symbol_values():
    context = adalyze.AnalysisContext(file_reader=FixedSymbolsReader())
    call = context.get_from_buffer("x.ads", "$Unit.F ($N, $OS, Is_$Word)", rule="expr_rule").root
    assert [unwrap(name).symbol for name in call.f_name.findall(adalyze.Identifier)] == ["ada", "text_io", "f"]
    assert [actual.f_r_expr.text for actual in call.f_suffix] == ["12", '"Linux"', "Is_linux"]


class FixedSymbolsReader(adalyze.FileReader):
    def preprocessor_for(self, filename):
        return Preprocessor(SYMBOLS)


SOURCE_FRAGMENTS = [
    "#if Yes",
    "#if No",
    "#else",
    "#end if;",
    "\n",
    "\r\n",
    "\f",
    " ",
    "$",
    "$N",
    "$Unit",
    "$E",
    "$OS",
    "x",
    '"',
    "--",
]


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(SOURCE_FRAGMENTS)).map("".join))
def test_tokens_round_trip_original_text(text):
    unit = adalyze.AnalysisContext(file_reader=FixedSymbolsReader()).get_from_buffer("x.ads", text)
    assert "".join(token.text for token in unit.iter_tokens()) == text


SOURCE = "package P is\n#if Fast then\n   A : T;\n#elsif Slow then\n   B : T;\n#else\n   C : T;\n#end if;\nend P;\n"


def collect_object_decls(context, path):
    unit = context.get_from_file(path)
    assert unit.diagnostics == []
    return [(decl.f_ids.text, decl.sloc_range.start.line) for decl in unit.root.findall(adalyze.ObjectDecl)]


def test_project_preprocessing_switches(tmp_path):
    switches = """package Compiler is
        for Default_Switches ("Ada") use ("-gnatep=prep.txt");
        for Switches ("d.ads") use ("-gnatep=prep.txt", "-gnateDFast");
    end Compiler;"""
    data = {
        "prep.txt": '-- data\n"b.ads" "b.def" -DFast=False -c\n* -u\n',
        "b.def": "Fast := True\nSlow := True -- x\n",
    }
    create_files(tmp_path, {"p.gpr": format_gpr(switches), "b.ads": SOURCE, "c.ads": SOURCE, "d.ads": SOURCE, **data})
    project = load_gpr(tmp_path)
    reader = adalyze.FileReader.create_preprocessor_from_file("prep.txt", [tmp_path], "blank_lines")
    for context in (project.create_context(), adalyze.AnalysisContext(file_reader=project.create_preprocessor())):
        declarations = [collect_object_decls(context, tmp_path / name) for name in ("b.ads", "c.ads", "d.ads")]
        assert declarations == [[("B", 5)], [("C", 7)], [("A", 3)]]
    assert collect_object_decls(adalyze.AnalysisContext(file_reader=reader), tmp_path / "b.ads") == [("B", 5)]


def test_invalid_data_file_raises_file_read_error(tmp_path):
    create_files(tmp_path, {"prep.txt": "* -z\n"})
    with pytest.raises(adalyze.FileReadError, match='prep.txt:1:4: unknown switch "-z"'):
        adalyze.FileReader.create_preprocessor_from_file("prep.txt", [tmp_path], None)
