import pytest
from contexts import create_context, get_unit
from hypothesis import given, strategies as st

from adalyze.checks.metrics.measurement import compute_coupling, measure_file


def measure_text(text):
    return measure_file(get_unit(create_context({"main.adb": text}), "main.adb"))


def measure_statements(statements, declarations=""):
    return measure_text(f"procedure Main is {declarations} begin {statements} end Main;").bodies[0]


@pytest.mark.parametrize(
    ("statements", "cyclomatic", "essential", "nesting"),
    [
        ("null;", 1, 1, 0),
        ("if A then null; elsif B then null; else null; end if;", 3, 1, 1),
        ("if A and then B and then C then null; end if;", 4, 1, 1),
        ("if A and B then null; end if;", 2, 1, 1),
        ("case A is when 1 | 2 => null; when 3 => null; when others => null; end case;", 3, 1, 1),
        ("A := (if B then 1 elsif C then 2 else (case D is when 1 => 1, when others => 2));", 4, 1, 0),
        ("A := (for all B of C => B);", 3, 1, 0),
        ("Outer : loop while A loop null; end loop; end loop Outer;", 2, 1, 2),
        ("if A then for B in C loop if D then exit; end if; end loop; end if;", 4, 3, 3),
        ("Outer : while A loop while B loop exit Outer when C; end loop; end loop Outer;", 4, 4, 2),
        ("if A then if B then return; end if; end if; if C then null; end if;", 4, 3, 2),
        ("if A then raise Program_Error; end if;", 2, 2, 1),
        ("if A then if B then goto Done; end if; <<Done>> null; end if;", 3, 2, 2),
        ("return when A;", 2, 2, 0),
        ("while A loop continue when B; end loop;", 3, 2, 1),
        ("parallel for A in B loop null; end loop;", 2, 1, 1),
        ("select accept A; or terminate; end select;", 3, 3, 1),
        ("select A.B; else null; end select;", 2, 1, 1),
        ("pragma Assert (A or else B); null; exception when others => if A then return; end if;", 1, 1, 0),
    ],
)
def test_complexity_and_nesting(statements, cyclomatic, essential, nesting):
    body = measure_statements(statements)
    assert (body.cyclomatic, body.essential, body.nesting) == (cyclomatic, essential, nesting)


def test_nested_bodies_are_measured_separately():
    bodies = measure_text("""separate (P.Q) package body Main is
        function F return Boolean is (A or else B) with Pre => C and then D;
        package body Inner is procedure R is begin loop exit when A; end loop; end; end Inner;
    begin null; end Main;""").bodies
    assert [(body.name, body.cyclomatic) for body in bodies] == [
        ("P.Q.Main", 1),
        ("P.Q.Main.F", 2),
        ("P.Q.Main.Inner.R", 2),
    ]


def test_logical_lines_count_declarations_and_statements():
    declarations = "type T is (A, B); generic X : Integer; procedure G (Y : access T); task W;"
    statements = "<<Start>> Named : for I in T loop null; end loop Named; exception when E : others => null;"
    # Main; T, A, B; X, G, Y; W; the loop, I, null; E, null.
    assert measure_statements(statements, declarations).logical_lines == 13


LINE_KINDS = {
    "pragma A;": "code",
    "pragma B; -- c": "code",
    'pragma C ("--");': "code",
    " -- c": "comment",
    " ": "blank",
}


@given(st.lists(st.sampled_from(sorted(LINE_KINDS))), st.sampled_from(["\n", "\r\n", "\r"]), st.booleans())
def test_each_line_has_one_class(lines, line_end, has_final_line_end):
    metrics = measure_text(line_end.join(lines) + line_end * (has_final_line_end and bool(lines)))
    kinds = [LINE_KINDS[line] for line in lines]
    assert metrics[1:5] == (len(lines), *map(kinds.count, ("code", "comment", "blank")))


def test_coupling_merges_parts_and_ignores_unmeasured_units():
    files = {
        "a.ads": "package A is end;",
        "a-b.ads": "with Ada.Text_IO; package A.B is end;",
        "c.ads": "with A; package C is end;",
        "c.adb": "with a, A.B; package body C is end;",
    }
    context = create_context(files)
    units = compute_coupling([measure_file(get_unit(context, name)) for name in files])
    assert [(unit.name, unit.fan_in, unit.fan_out) for unit in units] == [("A", 2, 0), ("A.B", 1, 1), ("C", 0, 2)]
