import inspect

import pytest
from contexts import create_context, get_node_at, get_unit, write_files
from hypothesis import given, settings, strategies as st
from zoo import ZOO

import adalyze
from adalyze.analysis.graph.dependencies import compute_strongly_connected_components


@pytest.fixture
def zoo():
    return create_context(ZOO)


def get_definition(context, file, text, occurrence=0):
    return context.binding_graph.definition_at(get_node_at(context, file, text, occurrence))


def get_reference(context, file, text, occurrence=0):
    return context.binding_graph.reference_at(get_node_at(context, file, text, occurrence))


def join_names(definitions):
    return " ".join(definition.name for definition in definitions)


def get_uris(definitions):
    return [definition.uri for definition in definitions]


EDGE_CASE_SOURCES = {
    "odds.adb": """
        with Ada.Text_IO;
        procedure Odds with Convention => Ada is
           type Letter is ('a', B);
           function "+" (L : Letter) return Letter is (L);
           function Sum (L, R : Integer) return Integer renames "+";
           procedure Say (Item : String) renames Ada.Text_IO.Put_Line;
           C : Character := 'a';
           D : Letter := +'a';
           pragma Unreferenced (D);
           task T is entry E (N : Integer); end T;
           task body T is begin accept E (N : Integer) do null; end E; end T;
        begin
           <<Again>> Say ("+" & C'Image & Integer'Image ("-" (Left => 1, Right => Sum (1, 2))));
           goto Again;
        end Odds;
    """
}


def test_every_name_is_bound_and_references_invert_definitions():
    context = create_context(ZOO | EDGE_CASE_SOURCES)
    graph = context.binding_graph
    expected_references = {occurrence: [] for unit in graph.units for occurrence in graph.definitions(unit)}
    for unit in graph.units:
        for token in unit.iter_tokens():
            if token.is_identifier or token.kind in ("Char", "Plus", "Amp"):
                assert graph.definition_at(token) or graph.reference_at(token), token
        for occurrence in graph.references(unit):
            assert occurrence.definitions(), occurrence
            for target in occurrence.definitions():
                expected_references.setdefault(target, []).append(occurrence)
    for target, expected in expected_references.items():
        assert [occurrence for occurrence in target.references() if not occurrence.location.is_builtin] == expected, (
            target
        )
        assert graph.definition_for(target.uri) == target


@pytest.mark.parametrize(
    ("file", "text", "expected_kind"),
    [
        ("keeper.adb", "Animals", "with"),
        ("keeper.adb", "use ^Animals", "use"),
        ("keeper.adb", "Animal'", "type"),
        ("keeper.adb", "new ^Repeat", "instantiation"),
        ("keeper.adb", "Bark", "renaming"),
        ("keeper.adb", "renames ^Speak", "renaming"),
        ("keeper.adb", "Action'", "access"),
        ("keeper.adb", "Any.^Speak", "dispatching_call"),
        ("keeper.adb", "Any.", "read"),
        ("keeper.adb", "Fed.", "write"),
        ("keeper.adb", "Bark (Who =>", "call"),
        ("keeper.adb", "Who =>", "selector"),
        ("keeper.adb", "Young.Total", "prefix"),
        ("keeper.adb", "Total", "write"),
        ("keeper.adb", "Hungry", "handle"),
        ("keeper.adb", "end ^Keeper", "end_label"),
        ("animals.adb", "Speak", "completion"),
        ("animals.adb", "Hungry", "raise"),
        ("animals.adb", "= 0", "call"),
        ("odds.adb", "(^D)", "mention"),
        ("odds.adb", "goto ^Again", "jump"),
        ("odds.adb", "accept ^E", "completion"),
    ],
)
def test_reference_kind_is_classified(file, text, expected_kind):
    assert get_reference(create_context(ZOO | EDGE_CASE_SOURCES), file, text).kind == expected_kind


def test_definitions_include_renamed_entities_and_overriders(zoo):
    assert join_names(get_reference(zoo, "keeper.adb", "Total").definitions()) == "Total Count"
    dog, puppy = "ada:animals/speak(dog)", "ada:animals.young/speak(puppy)"
    target_uris = get_uris(get_reference(zoo, "keeper.adb", "Any.^Speak").definitions())
    assert target_uris[0] == "ada:animals/speak(animal)"
    assert sorted(target_uris[1:]) == [puppy, "ada:animals/speak(cat)", dog]
    assert get_uris(get_reference(zoo, "keeper.adb", "Speak (Some").definitions()) == [dog, puppy]
    # Puppy implements Pet's Feed with the operation that it inherits from Dog.
    assert get_uris(get_reference(zoo, "keeper.adb", "Fed.^Feed").definitions())[1:] == ["ada:animals/feed(dog)"]


def test_ambiguous_name_has_all_candidates_and_unresolved_name_has_none():
    text = """procedure M is procedure P (A : Integer := 0) is null; procedure P (A : Float := 0.0) is null;
              procedure Q (A : Integer) is null; procedure Q (A : Long_Integer) is null;
              begin P; Q (1); Nothing; Q (True); end;"""
    context = create_context({"m.adb": text})
    references = [get_reference(context, "m.adb", name) for name in ("P;", "Q (1", "Nothing", "Q (True")]
    assert [join_names(reference.definitions()) for reference in references] == ["P P", "Q Q", "", ""]
    assert references[2].depth_diff is None
    assert get_definition(context, "m.adb", "P (A : Float").references() == [references[0]]


def test_completion_is_both_definition_and_reference(zoo):
    body = get_definition(zoo, "animals.adb", "Speak")
    assert get_reference(zoo, "animals.adb", "Speak").definitions() == [body.declaration]
    assert body.definiens_location.node.kind_name == "SubpBody"
    assert body.declaration.name_location.filename.endswith("animals.ads")
    assert get_reference(zoo, "animals.ads", "Count") is None


def test_definition_has_location_namespace_and_type():
    context = create_context(ZOO | EDGE_CASE_SOURCES)
    meals = get_definition(context, "animals.ads", "Meals")
    assert (meals.namespace, meals.type.name, meals.qualified_name) == ("component", "Natural", "Animals.Dog.Meals")
    assert not meals.name_location.is_builtin
    assert meals.type.name_location.is_builtin
    assert get_definition(context, "odds.adb", "Sum").type.name == "Integer"
    assert get_definition(context, "animals.ads", "Feed").type is None
    [plus] = get_reference(context, "animals-feed.adb", "+").definitions()
    assert (plus.name_location.is_builtin, plus.definiens_location.node, plus.type.name) == (True, None, "Integer")
    assert [reference.location.node.text for reference in plus.references()] == ["+", "+", "Sum", '"+"', "Sum"]
    assert get_reference(context, "odds.adb", "Put_Line").definitions()[0].name_location.is_builtin
    word_references = [
        get_reference(context, "odds.adb", text) for text in ("Convention", "Ada is", "Unreferenced", "Image")
    ]
    assert [reference.definitions()[0].namespace for reference in word_references] == [
        "aspect",
        "word",
        "pragma",
        "attribute",
    ]


def test_uris_are_stable_across_unrelated_edits(zoo):
    names_by_uri = {
        definition.uri: definition.name for definition in zoo.binding_graph.definitions(get_unit(zoo, "animals.ads"))
    }
    unit = get_unit(zoo, "animals.ads")
    unit.reparse(unit.text.replace("   type Pet", "   procedure Speak (N : Integer);\n\n   type Pet"))
    assert {uri: zoo.binding_graph.definition_for(uri).name for uri in names_by_uri} == names_by_uri
    assert zoo.binding_graph.definition_for("ada:animals/speak(dog)").name_location.sloc_range.start.line == 12
    for unknown_uri in ("", "ada:", "ada:animals/fly", "ada:none/x", "ada:/type/", "ada:/subprogram/x?ada:none"):
        assert zoo.binding_graph.definition_for(unknown_uri) is None


def test_type_hierarchy_and_overriding_relations(zoo):
    animal, pet, dog, hound, cat = (
        get_definition(zoo, "animals.ads", f"type ^{type_name} ") for type_name in "Animal Pet Dog Hound Cat".split()
    )
    puppy = get_definition(zoo, "animals-young.ads", "Puppy")
    assert (join_names(puppy.parents()), join_names(puppy.ancestors())) == ("Dog Pet", "Dog Pet Animal")
    assert (set(animal.descendants()), set(animal.descendants(direct=True))) == ({dog, cat, puppy}, {dog, cat})
    assert [puppy.is_subtype_of(other) for other in (puppy, animal, pet, hound, cat)] == [True, True, True, True, False]
    assert [hound.is_subtype_of(dog), hound.is_subtype_of(animal), animal.is_subtype_of(dog)] == [True, True, False]
    speak = get_definition(zoo, "animals-young.ads", "Speak")
    assert get_uris(speak.overrides()) == ["ada:animals/speak(dog)", "ada:animals/speak(animal)"]
    assert speak.overrides()[0].overriders() == [speak]


def test_queries_terminate_on_cyclic_derivation_and_renaming():
    context = create_context(
        {
            "a.ads": "with B; package A is type T is new B.T; subtype S is B.S; X : T renames B.X; end;",
            "b.ads": "with A; package B is type T is new A.T; subtype S is A.S; X : T renames A.X; end;",
        }
    )
    type_in_a, type_in_b, subtype = (
        get_definition(context, *location) for location in (("a.ads", "T is"), ("b.ads", "T is"), ("a.ads", "S is"))
    )
    assert type_in_a.ancestors() == [type_in_b, type_in_a]
    assert type_in_a in type_in_b.descendants()
    assert (subtype.ancestors(), subtype.descendants(), subtype.is_subtype_of(type_in_a)) == ([], [], False)
    assert join_names(get_reference(context, "a.ads", "B.^X").definitions()) == "X X"
    assert context.binding_graph.dependencies().cycles(through_bodies=False) == [["A", "B"]]


def test_call_graph_has_edges_of_every_kind(zoo):
    edges = {(call.caller.name, call.callee.uri, call.kind) for call in zoo.binding_graph.calls()}
    speak_uris = ["animals/speak(animal)", "animals/speak(dog)", "animals/speak(cat)", "animals.young/speak(puppy)"]
    assert edges == {
        *(
            ("Keeper", f"ada:{uri}", "dispatching_call")
            for uri in [*speak_uris, "animals/feed(pet)", "animals/feed(dog)"]
        ),
        ("Keeper", "ada:keeper;body/bark(dog)", "call"),
        ("Bark", "ada:animals/speak(dog)", "renaming"),
        ("Keeper", "ada:keeper;body/twice()", "call"),
        ("Twice", "ada:repeat", "instance"),
        ("Repeat", "ada:repeat/action", "call"),
        ("Action", "ada:keeper;body/action", "actual"),
        ("Keeper", "ada:keeper;body/action", "access"),
        ("Keeper", "ada:keeper;body/action", "indirect"),
    }
    assert join_names(get_definition(zoo, "animals.adb", "Speak").callers()) == "Bark Keeper"
    assert join_names(get_definition(zoo, "repeat.adb", "Repeat").callees()) == "Action"


NESTED_SOURCES = {
    "m.adb": """
        procedure M (Given : Integer) is
           Count, Own : Integer := Given;
           procedure Step (By : Integer);
           procedure Step (By : Integer) is
           begin
              Count := Count + By;
           end Step;
           procedure Apart is separate;
        begin
           Outer : loop
              while Own > 0 loop
                 Step (By => Own);
                 exit Outer;
                 exit;
              end loop;
           end loop Outer;
           exit;
        end M;
    """,
    "m-apart.adb": "separate (M) procedure Apart is N : Integer := Given; begin null; end;",
}


def test_nesting_depths_and_escaping_objects():
    context = create_context(NESTED_SOURCES)
    depth_and_escape_by_name = {
        definition.name: (definition.depth, definition.escapes)
        for unit in context.units
        for definition in context.binding_graph.definitions(unit)
    }
    assert depth_and_escape_by_name == {
        **{"M": (0, False), "Given": (1, True), "Count": (1, True), "Own": (1, False), "Step": (1, False)},
        **{"By": (2, False), "Apart": (1, False), "Outer": (1, False), "N": (2, False)},
    }
    uses = [get_reference(context, "m.adb", text) for text in ("Count +", "+ ^By", "Own >", "end ^Step")]
    assert [use.depth_diff for use in uses] == [1, 0, 0, 0]


def test_loop_of_returns_exited_loop():
    context = create_context(NESTED_SOURCES)
    loops = map(context.binding_graph.loop_of, get_unit(context, "m.adb").root.findall(adalyze.ExitStmt))
    assert [loop and loop.sloc_range.start.line for loop in loops] == [10, 11, None]


def test_every_member_of_stale_object_raises_stale_reference(zoo):
    stale_objects = [get_definition(zoo, "animals.ads", "Dog"), get_reference(zoo, "animals.ads", "Natural")]
    stale_objects.append(stale_objects[0].name_location)
    node, other = get_node_at(zoo, "animals.ads", "Dog"), get_definition(zoo, "animals-young.ads", "Puppy")
    get_unit(zoo, "animals.ads").reparse("package Animals is end;")
    for stale in stale_objects:
        members = [name for name in dir(stale) if not name.startswith("_")]
        assert len(members) >= 4
        for name in members:
            with pytest.raises(adalyze.StaleReference):
                method = getattr(stale, name)
                method(*[other][: "other" in inspect.signature(method).parameters])
    with pytest.raises(adalyze.StaleReference):
        zoo.binding_graph.definition_at(node)


def test_results_are_updated_after_reparse_and_new_file(tmp_path):
    context = create_context(ZOO, tmp_path)
    call = get_reference(context, "keeper.adb", "Speak (Some")
    count = get_definition(context, "animals.ads", "Count")
    assert (len(call.definitions()), len(count.references())) == (2, 5)
    get_unit(context, "animals-young.ads").reparse("package Animals.Young is end;")
    assert (len(call.definitions()), len(count.references())) == (1, 2)
    write_files(tmp_path, {"extra.ads": "with Animals; package Extra is N : Integer := Animals.Count; end;"})
    context.refresh()
    assert len(count.references()) == 3


def test_invalid_arguments_are_rejected(zoo):
    graph = zoo.binding_graph
    assert graph.definition_at(zoo.units[0].root) is graph.reference_at(zoo.units[0].first_token) is None
    with pytest.raises(TypeError):
        graph.reference_at("Dog")
    with pytest.raises(ValueError, match="another context"):
        create_context(ZOO).binding_graph.reference_at(zoo.units[0].root)


def test_unit_graph_merges_subunits_and_finds_cycles():
    graph = create_context(
        {
            "a.ads": "limited with C; package A is end;",
            "a.adb": "package body A is package body X is separate; end;",
            "a-x.adb": "separate (A) package body X is procedure Y is separate; end;",
            "a-x-y.adb": "with b; separate (A.X) procedure Y is begin null; end;",
            "b.ads": "with A; package B is end;",
            "b-child.ads": "package B.Child is end;",
            "c.ads": "with B.Child, System; package C is end;",
        }
    ).binding_graph.dependencies()
    assert graph.depends_on["A"] == {"B": "body", "C": "limited"}
    assert len(graph.files["A"]) == 4
    assert graph.order() == ["A", "B", "B.Child", "C"]
    assert (graph.cycles(), graph.cycles(through_bodies=False)) == ([["A", "B"]], [])


@settings(derandomize=True, deadline=None)
@given(st.fixed_dictionaries(dict.fromkeys("abcdefg", st.lists(st.sampled_from("abcdefg"), max_size=3))))
def test_strongly_connected_components_match_mutual_reachability(edges):
    reachable = {name: {name} for name in edges}
    for _ in edges:
        reachable = {
            name: reachable_names.union(*(edges[vertex] for vertex in reachable_names))
            for name, reachable_names in reachable.items()
        }
    components = compute_strongly_connected_components(edges)
    assert sorted(name for component in components for name in component) == sorted(edges)
    for index, component in enumerate(components):
        assert component == sorted(vertex for vertex in reachable[component[0]] if component[0] in reachable[vertex])
        assert reachable[component[0]] <= {name for earlier in components[: index + 1] for name in earlier}


HIERARCHY_SOURCES = {
    "roots.ads": """
        with Ada.Finalization;
        package Roots is
           type Left is new Ada.Finalization.Controlled with null record;
           procedure Draw (Self : Left) is null;
           type Right is tagged null record;
           type Drawable is interface;
           procedure Draw (Self : Drawable) is abstract;
           type Both is new Left and Drawable with null record;
           type Sibling is new Left with null record;
           procedure Draw (Self : Sibling) is null;
           generic
              type Base is tagged private;
           package Mixin is
              type Inner is new Base with null record;
              type Outer is new Inner with null record;
           end Mixin;
        end Roots;""",
    "leaves.ads": """
        with Roots;
        package Leaves is
           package Lefts is new Roots.Mixin (Roots.Left);
           package Rights is new Roots.Mixin (Roots.Right);
           type Left_Leaf is new Lefts.Outer with null record;
           type Right_Leaf is new Rights.Outer with null record;
           type Both_Leaf is new Roots.Both with null record;
           procedure Draw (Self : Both_Leaf) is null;
           type Last is new Both_Leaf with null record;
           procedure Draw (Self : Last) is null;
        end Leaves;""",
}


def test_transitive_relations_separate_instances_and_interfaces():
    context = create_context(HIERARCHY_SOURCES)

    def get_descendant_names(name):
        return sorted(item.name for item in get_definition(context, "roots.ads", f"type ^{name} ").descendants())

    def get_overrider_owners(profile):
        overriders = get_definition(context, "roots.ads", f"Draw (Self : {profile}").overriders()
        return sorted(overrider.uri.partition("(")[2] for overrider in overriders)

    assert get_descendant_names("Right") == ["Inner", "Outer", "Right_Leaf"]
    assert get_descendant_names("Inner") == ["Left_Leaf", "Outer", "Right_Leaf"]
    assert get_descendant_names("Drawable") == ["Both", "Both_Leaf", "Last"]
    root_controlled = get_definition(context, "roots.ads", "type ^Left").ancestors()[-1]
    assert join_names(root_controlled.descendants()) == "Inner Outer Left_Leaf Both_Leaf Last Left Both Sibling"
    assert get_overrider_owners("Left") == ["both_leaf)", "last)", "sibling)"]
    assert get_overrider_owners("Drawable") == ["both_leaf)", "last)", "left)"]
    left_draw = get_definition(context, "roots.ads", "Draw (Self : Left")
    assert [len(left_draw.overriders(nearest=True)), len(left_draw.overrides(nearest=True))] == [2, 1]
