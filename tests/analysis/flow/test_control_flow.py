"""Control and data flow. Steps are identified by their line."""

import pytest
from contexts import create_context, get_node_at, get_unit
from hypothesis import given, settings, strategies as st

import adalyze
from adalyze.analysis.flow.public_graph import ControlFlowGraph


def create_graph(source):
    context = create_context({"main.adb": source})
    assert [str(finding) for finding in adalyze.check(context, disable=["warnings"])] == []
    return ControlFlowGraph(get_unit(context, "main.adb").root.p_decl)


def describe_step(step):
    line = step.node.sloc_range.start.line
    if step.kind in ("entry", "exit", "exceptional_exit"):
        return str(step.kind)
    return f"{line} {step.kind}" if step.kind in ("dispatch", "iteration", "return", "handler") else line


def get_edges(graph, is_exception=False):
    return {
        describe_step(step): targets
        for step in graph.steps
        if (targets := [describe_step(e.target) for e in step.successors if (e.kind == "exception") == is_exception])
    }


def find_node(graph, text, occurrence=0):
    return get_node_at(graph.body.unit.context, "main.adb", text, occurrence)


def get_texts(nodes):
    return [node.text for node in nodes]


def test_branches_loops_and_jumps():
    graph = create_graph("""
        procedure Main (X : in out Integer) is begin
           Outer : loop
              for I in 1 .. X loop
                 exit Outer when I = 3;
                 if I = 1 then
                    goto Continue;
                 elsif I = 2 then
                    return;
                 end if;
                 <<Continue>>
              end loop;
           end loop Outer;
           case X is
              when 1 => null;
              when others => X := 0;
           end case;
        end Main;
    """)
    assert get_edges(graph) == {
        **{"entry": [2], 2: [3], 3: ["3 iteration"], "3 iteration": [4, 2], 4: [13, 5], 5: [6, 7], 6: [10]},
        **{7: [8, 10], 8: ["exit"], 10: ["3 iteration"], 13: [14, 15], 14: ["exit"], 15: ["exit"]},
    }


def test_handlers_cover_statements_but_not_declarations_or_themselves():
    graph = create_graph("""
        procedure Main (X : in out Integer) is Failure : exception renames Program_Error; begin
           declare
              Y : Integer := X;
           begin
              X := Y;
              raise Failure;
              raise Tasking_Error;
           exception
              when Program_Error =>
                 X := 0;
           end;
        end Main;
    """)
    assert get_edges(graph, is_exception=True) == {
        **{3: ["exceptional_exit"], 5: ["9 dispatch"], 6: ["9 handler"], 7: ["exceptional_exit"]},
        **{"9 dispatch": ["exceptional_exit"], 10: ["exceptional_exit"]},
    }
    assert [describe_step(step) for step in graph.steps if not step.is_reachable] == [7]


def test_returns_complete_extended_return_and_accept_statements():
    graph = create_graph("""
        function Main return Integer is begin
           return Result : Integer := 0 do
              return;
           end return;
        end Main;
    """)
    assert get_edges(graph) == {"entry": [2], 2: [3], 3: ["2 return"], "2 return": ["exit"]}
    graph = create_graph("""
        procedure Main is task T is entry E; end T; task body T is begin
           select
              accept E do
                 return;
              end E;
              null;
           or terminate;
           end select;
        end T; begin null; end Main;
    """)
    graph = ControlFlowGraph(graph.body.find(adalyze.TaskBody))
    assert get_edges(graph) == {"entry": [2], 2: [3, 7], 3: [4], 4: [6], 6: ["exit"], 7: ["exit"]}


def test_conditional_jumps_continue_and_finally():
    graph = create_graph("""
        procedure Main (X : in out Integer) is Y : Integer := 0; begin
           for I in 1 .. 2 loop
              continue when X = 0;
              goto Done
                 when X = 1;
              continue;
           end loop;
           <<Done>>
           Y := 1;
        finally
           X := Y;
        end Main;
    """)
    edges = [
        (describe_step(edge.source), describe_step(edge.target)) for step in graph.steps for edge in step.successors
    ]
    assert [edge for edge in edges if edge[0] in (3, 4, 6) and edge[1] != "exceptional_exit"] == [
        *((3, "2 iteration"), (3, 4), (4, 4), (4, 6), (4, 8), (6, "2 iteration"))
    ]
    assert get_texts(graph.shared_variables) == ["X", "Y"]


def test_handler_sees_each_write_that_may_have_happened():
    graph = create_graph("""
        procedure Main (Result : out Integer) is
           X : Integer := 0;
        begin
           X := 1;
           X := 2;
           Result := X;
        exception
           when others => Result := X + 1;
        end Main;
    """)
    assert [*map(describe_step, graph.find_reaching_definitions(find_node(graph, ":= ^X;")))] == [5]
    assert [*map(describe_step, graph.find_reaching_definitions(find_node(graph, "X + 1")))] == [2, 4, 5]
    assert get_texts(graph.exit.assigned_variables) == ["Result", "X"]
    assert get_texts(graph.find_step(find_node(graph, "X + 1")).assigned_variables) == ["X"]


def test_aliases_and_nested_bodies_share_variables():
    graph = create_graph("""
        procedure Main is
           type Pair is record A, B : Integer; end record;
           Plain, Captured : Integer := 0;
           Designated : aliased Integer := 0;
           Whole : Pair;
           Part : Integer renames Whole.A;
           Pointer : access Integer := Designated'Access;
           procedure Reset is begin Captured := 0; end;
        begin
           Part := Plain;
        end Main;
    """)
    assert get_texts(graph.shared_variables) == ["Captured", "Designated", "Part"]
    assert get_texts(graph.find_step(find_node(graph, "Part :=")).writes) == ["Whole", "Part"]
    assert "Whole" not in get_texts(graph.exit.assigned_variables)


def test_statement_range_interface():
    graph = create_graph("""
        procedure Main (Input : Integer; Output : out Integer) is
           Temporary, Always, Sometimes, Logged : Integer := 0;
        begin
           loop
              Temporary := Input;
              Always := Temporary; Logged := 1;
              if Input > 0 then Sometimes := 1; exit; end if;
              for I in 1 .. 2 loop exit; end loop;
              Output := Always + Sometimes;
           end loop;
           Output := Sometimes;
        exception
           when others => Output := Logged;
        end Main;
    """)
    statements = graph.body.find(adalyze.LoopStmt).f_stmts
    flow = graph.analyze_statements(statements[0], statements[4])
    assert get_texts(flow.inputs) == ["Input", "Sometimes"]
    assert get_texts(flow.outputs) == ["Always", "Sometimes", "Logged"]
    assert get_texts(flow.exception_outputs) == ["Logged"]
    assert get_texts(flow.written) == ["Temporary", "Always", "Sometimes", "Logged"]
    assert [jump.sloc_range.start.line for jump in flow.outgoing_jumps] == [7]
    assert flow.completes_normally
    assert not graph.analyze_statements(flow.outgoing_jumps[0]).completes_normally
    with pytest.raises(ValueError, match="same sequence"):
        graph.analyze_statements(statements[1], statements[0])


def test_invalid_and_stale_arguments_raise():
    graph = create_graph("procedure Main is begin null; end Main;")
    with pytest.raises(TypeError, match="not NullStmt"):
        ControlFlowGraph(graph.body.find(adalyze.NullStmt))
    step = graph.entry
    graph.body.unit.reparse("procedure Main is begin return; end Main;")
    with pytest.raises(adalyze.StaleReferenceError):
        _ = step.node


def test_long_chains_need_no_recursion():
    branches = "\n".join(f"elsif X = {index} then X := 0;" for index in range(1100))
    graph = create_graph(f"procedure Main (X : in out Integer) is begin if X < 0 then null;\n{branches}\nend if; end;")
    assert len(graph.steps) == 2205
    assert get_texts(graph.entry.successors[0].target.live_variables) == ["X"]


VARIABLES = st.sampled_from("ABC")
STATEMENTS = st.recursive(
    st.builds("{} := {};".format, VARIABLES, VARIABLES | st.just("0")) | st.sampled_from(["exit;", "return;"]),
    lambda inner: (
        st.builds("{}\n{}".format, inner, inner)
        | st.builds("if {} = 0 then\n{}\nelse\n{}\nend if;".format, VARIABLES, inner, inner)
        | st.builds("while {} = 0 loop\n{}\nend loop;".format, VARIABLES, inner)
        | st.builds("begin\n{}\nexception when others =>\n{}\nend;".format, inner, inner)
    ),
    max_leaves=8,
)


@settings(max_examples=40, derandomize=True, deadline=None)
@given(STATEMENTS)
def test_liveness_and_definite_assignment_agree_with_reaching_definitions(statements):
    graph = create_graph(f"procedure Main is\nA, B, C : Integer;\nbegin loop\n{statements}\nend loop; end Main;")
    declaration = graph.steps[1]
    read_before_assignment = set()
    for name in graph.body.f_stmts.findall(adalyze.Identifier):
        step = graph.find_step(name)
        if step.is_reachable and not name.p_is_write_reference():
            is_assigned = name.text in get_texts(step.assigned_variables)
            assert is_assigned == (declaration not in graph.find_reaching_definitions(name))
            read_before_assignment |= set() if is_assigned else {name.text}
    assert set(get_texts(graph.steps[2].live_variables)) == read_before_assignment
