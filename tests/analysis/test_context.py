import gc
import os
import weakref

import pytest
from contexts import EXAMPLE, create_context, get_unit, write_files

import adalyze as lal
from adalyze.syntax.synthetic import get_synthetic_node
from adalyze.syntax.wrapping import get_tree, intern_rebindings, unwrap, wrap

SPEC = lal.AnalysisUnitKind.unit_specification
NON_ASCII_SOURCE = "package P is\n   Café : Integer;\nend P;\n"


class EventRecorder(lal.EventHandler):
    def __init__(self):
        self.events = []

    def unit_parsed_callback(self, context, unit, reparsed):
        self.events.append((os.path.basename(unit.filename), reparsed))

    def unit_requested_callback(self, context, name, from_unit, found, is_not_found_error):
        self.events.append((os.path.basename(name), from_unit, found, is_not_found_error))


def test_read_failures_become_diagnostics(tmp_path):
    context = create_context({"bad.ads": b"--  ok\n\tx\xff"}, tmp_path)
    for unit, expected in [
        (get_unit(context, "gone.ads"), "gone.ads: Cannot open gone.ads: "),
        (get_unit(context, "nul\0.ads"), "nul\0.ads: Cannot open"),
        (context.get_from_file(tmp_path), f"{tmp_path.name}: Cannot open {tmp_path.name}: not a regular file"),
        (context.get_from_file(tmp_path / "bad.ads", "utf-8"), 'bad.ads:2:10: Could not decode source as "utf-8"'),
        (context.get_from_buffer("b.ads", b"", "klingon"), 'b.ads: Unknown charset "klingon"'),
        (context.get_from_provider("No.Such", SPEC), "no-such.ads: Cannot open"),
    ]:
        assert (unit.root, unit.first_token, unit.text, list(unit.iter_tokens())) == (None, None, "", [])
        assert unit.format_gnu_diagnostic(*unit.diagnostics).startswith(expected)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "latin-1", "utf-16"])
def test_unit_preserves_file_encoding(tmp_path, encoding):
    unit = get_unit(create_context({"p.ads": NON_ASCII_SOURCE.encode(encoding)}, tmp_path), "p.ads")
    assert (unit.text, unit.diagnostics, unit.changed_on_disk()) == (NON_ASCII_SOURCE, [], False)
    unit.reparse(NON_ASCII_SOURCE + "--  Thé")
    assert unit.encode() == (NON_ASCII_SOURCE + "--  Thé").encode(encoding) and not unit.changed_on_disk()
    write_files(tmp_path, {"p.ads": "--"})
    assert unit.changed_on_disk()


def test_equivalent_paths_share_one_unit(tmp_path, monkeypatch):
    context = create_context({"a/b/q.ads": "", "a/p.ads": NON_ASCII_SOURCE}, tmp_path)
    (tmp_path / "link").symlink_to(tmp_path / "a" / "b")
    (tmp_path / "alias.ads").symlink_to(tmp_path / "a" / "p.ads")
    monkeypatch.chdir(tmp_path)
    units = {context.get_from_file(path) for path in ("link/../p.ads", "a/p.ads", "./a//p.ads", tmp_path / "alias.ads")}
    assert [(unit.text, unit.filename) for unit in units] == [(NON_ASCII_SOURCE, os.path.realpath("a/p.ads"))]


def test_get_from_provider():
    context = create_context({"p-q.ads": "package P.Q is end;"})
    assert context.get_from_provider("P.q", "unit_specification") is get_unit(context, "p-q.ads")
    assert context.get_from_provider("Ada.Text_IO", SPEC).root.f_body.f_item.f_package_name.text == "Ada.Text_IO"
    assert context.get_from_provider("Standard", SPEC).filename.endswith("__standard")
    with pytest.raises(lal.InvalidUnitNameError):
        context.get_from_provider("../p", SPEC)


def get_public_members(value):
    return [name for name in dir(value) if not name.startswith("_")]


def test_stale_node_and_token_members_raise():
    unit = get_unit(create_context({"p.ads": NON_ASCII_SOURCE}), "p.ads")
    node, token = unit.root.find(lal.ObjectDecl), unit.first_token
    synthetic_node = get_synthetic_node(lal.ClasswideTypeDecl, unwrap(node))
    arguments = {"cast": [lal.AdaNode], "lookup": [lal.Sloc(1, 1)], "text_range": [token, token]}
    arguments |= dict.fromkeys(["find", "findall", "finditer"], [lal.Name])
    arguments |= dict.fromkeys(["is_equivalent", "match", "range_until"], [token])
    unit.reparse(NON_ASCII_SOURCE)
    for value in (node, synthetic_node, token):
        for name in get_public_members(value):
            with pytest.raises(lal.StaleReference, match="p.ads has been reloaded"):
                member = getattr(value, name)
                required_count = (
                    member.__code__.co_argcount - 1 - len(member.__defaults__ or ()) if name[:2] == "p_" else 0
                )
                member(*arguments.get(name, [None] * required_count))
    for operation in (len, list, repr, lambda stale_node: stale_node[0]):
        with pytest.raises(lal.StaleReference):
            operation(node)
    assert node not in unit.root.findall(lal.ObjectDecl)


def test_rebound_node_is_stale_and_released_after_instance_reparse():
    context = create_context({"g.ads": "generic package G is end;", "i.ads": "with G; package I is new G;"})
    generic, instance = get_unit(context, "g.ads"), get_unit(context, "i.ads")
    rebound_node = wrap(unwrap(generic.root), intern_rebindings(unwrap(instance.root.f_body.f_item), None))
    instance.reparse(instance.text)
    with pytest.raises(lal.StaleReference, match="i.ads"):
        rebound_node.text  # noqa: B018
    assert rebound_node not in context._shared_state.public_nodes.values and generic.root.text == generic.text


def test_event_handler_callbacks(tmp_path):
    handler = EventRecorder()
    context = create_context({"p.ads": NON_ASCII_SOURCE, "q.ads": "package Q is end;"}, tmp_path, event_handler=handler)
    unit = get_unit(context, "p.ads")
    get_unit(context, "p.ads").reparse()
    assert context._load_tree("q", False, get_tree(unit), True) and not context._load_tree(
        "q", True, get_tree(unit), False
    )
    assert handler.events == [
        ("p.ads", False),
        ("p.ads", True),
        ("q.ads", False),
        ("q.ads", unit, True, True),
        ("q.adb", unit, False, False),
    ]


def test_failed_reparse_leaves_unit_unchanged(monkeypatch):
    context = create_context({"p.ads": NON_ASCII_SOURCE})
    root = get_unit(context, "p.ads").root
    with pytest.raises(TypeError):
        root.unit.reparse(42)
    monkeypatch.setattr(context.unit_provider, "settings_for", lambda filename: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        root.unit.reparse("")
    assert root.unit.root is root


def test_refresh_reloads_changed_files(tmp_path):
    files = {"p.gpr": "project P is end P;", "a.ads": "package A is end;", "b.ads": "package B is end;", "c.ads": "--"}
    write_files(tmp_path, files)
    context = lal.open_project(tmp_path / "p.gpr")
    first, second, third = context.project_units()
    third.reparse("package C is end;")
    write_files(tmp_path, {"a.ads": "package A is X : Integer; end;", "c.ads": "", "d.ads": "package D is end;"})
    (tmp_path / "b.ads").unlink()
    assert context.refresh() == [first, second]
    assert first.root.find(lal.ObjectDecl) and second.root is None and third.root
    assert context.get_from_provider("D", SPEC).root


def test_unreferenced_context_is_garbage_collected():
    context = create_context({"p.ads": NON_ASCII_SOURCE})
    assert get_unit(context, "p.ads").root.findall(lal.AdaNode)
    context_ref = weakref.ref(context)
    del context
    gc.collect()
    assert context_ref() is None


def test_configuration_pragmas():
    context = create_context({"p.ads": NON_ASCII_SOURCE, "all.adc": "pragma Ada_95;", "one.adc": "pragma Ada_83;"})
    unit, global_pragmas, local_pragmas = context.units
    assert isinstance(local_pragmas.root, lal.PragmaNodeList) and context.config_pragma_units(unit) == []
    context.set_config_pragmas_mapping(global_pragmas, {unit: local_pragmas})
    assert (context.config_pragma_units(unit), context.config_pragma_units(local_pragmas)) == (
        [global_pragmas, local_pragmas],
        [global_pragmas],
    )
    with pytest.raises(ValueError, match="another context"):
        lal.AnalysisContext().set_config_pragmas_mapping(global_pragmas)


def test_target_information(tmp_path):
    write_files(tmp_path, {"small": "Int_Size   16\n\nlong double  18  I  80 128\n", "bad": "Int_Size 16\nsixteen"})
    context, target = lal.AnalysisContext(), lal.TargetInformation(tmp_path / "small")
    assert (target.figures, target.float_types) == ({"Int_Size": 16}, {"long double": (18, 80, 128)})
    [default_integer] = context.find_by_name("Integer")
    default_text = default_integer.parent.text
    context.set_target_information(target)
    assert context.find_by_name("Standard.Integer")[0].parent.text != default_text
    for name, message in (("bad", "bad:2: expected"), ("none", "No such file")):
        with pytest.raises(lal.FileReadError, match=message):
            lal.TargetInformation(tmp_path / name)


def test_file_reader_applies_preprocessor(tmp_path):
    write_files(tmp_path, {"prep.txt": "* -DFast=True"})
    reader = lal.FileReader.create_preprocessor_from_file("prep.txt", [tmp_path], None)
    context = create_context(
        {"p.ads": "package P is\n#if Fast\nA : T;\n#else\nB : T;\n#end if;\nend;"}, file_reader=reader
    )
    assert [decl.text for decl in get_unit(context, "p.ads").root.findall(lal.ObjectDecl)] == ["A : T;"]


def test_project_units_loads_lazily():
    context = lal.GPRProject(EXAMPLE / "shapes.gpr").create_context()
    units = context.project_units()
    assert [next(units)] == context.units
    assert [repr(unit) for unit in units] == ["<AnalysisUnit 'shapes.adb'>", "<AnalysisUnit 'shapes.ads'>"]


@pytest.mark.parametrize(
    ("name", "locations"),
    [
        ("p.q", ["p-q.ads:1:25: ", "p-q.adb:1:14: "]),
        ("P.Q.Red", ["p-q.ads:2:12: "]),
        ("P.Q.T", ["p-q.ads:1:14: "]),
        ('P.Q."+".Y', ["p-q.ads:3:18: "]),
        ("P.Q.Run.Local", ["p-q-run.adb:1:33: "]),
        ("P.Red", []),
        ("..", []),
    ],
)
def test_find_by_qualified_name(name, locations):
    spec = 'generic type T; package P.Q is\ntype C is (Red);\nfunction "+" (X, Y : C) return C;\nend;'
    body = "package body P.Q is procedure Run is separate; end;"
    subunit = "separate (P.Q) procedure Run is Local : C; begin null; end;"
    context = create_context({"p-q.ads": spec, "p-q.adb": body, "p-q-run.adb": subunit})
    assert [defining_name.full_sloc_image for defining_name in context.find_by_name(name)] == locations
