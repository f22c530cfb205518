import pytest
from tree_shapes import collect_messages, collect_texts, format_shape, parse_to_tree

from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import get_root

SHAPE_CASES = [
    ("stmt", "return X when C;", "ConditionalStmt(ReturnStmt(X) C)"),
    ("stmt", "continue L when C;", "ContinueStmt(L C)"),
    (
        "stmt",
        "begin A; finally B; end;",
        "BeginBlock(HandledStmts(StmtList(CallStmt(A)) FinallyPart(StmtList(CallStmt(B)))) -)",
    ),
    ("stmt", "use P;", "SimpleDeclStmt(UsePackageClause(NameList(P)))"),
    (
        "stmt",
        "parallel (N) with A do B; and C; end do;",
        "ParallelBlock(N AspectSpec(AspectAssocList(AspectAssoc(A -))) AdaNodeList(StmtList(CallStmt(B)) "
        "StmtList(CallStmt(C))))",
    ),
    (
        "stmt",
        "for (K, V) of P (<>) when C loop null; end loop;",
        "ProceduralLoopStmt(ProceduralLoopSpec(AdaNodeList(ForLoopVarDecl(K -) ForLoopVarDecl(V -)) "
        "CallExpr(P AssocList(ParamAssoc(- <>))) ForLoopIterFilter(C)) StmtList(null;) -)",
    ),
    (
        "stmt",
        "case X is when (A => S is M, B => <N>) | (S is M, <N>) => null; end case;",
        "CaseStmt(X CaseStmtAlternativeList(BindingCaseStmtAlternative(AlternativesList(Aggregate(- "
        "AssocList(AggregateAssoc(AlternativesList(A) PatternBinding(S PatternBindingDecl(M))) "
        "AggregateAssoc(AlternativesList(B) PatternBinding(- PatternBindingDecl(N))))) Aggregate(- "
        "AssocList(AggregateAssoc(PatternBinding(S PatternBindingDecl(M))) AggregateAssoc(PatternBinding(- "
        "PatternBindingDecl(N)))))) StmtList(null;))))",
    ),
    (
        "expr",
        "[parallel (C in R) for X of A => X]'Reduce (F, 0)",
        "ReduceAttributeRef(ParallelValueSequence(ForLoopSpec(ForLoopVarDecl(C -) in R -) - "
        "IteratedAssoc(ForLoopSpec(ForLoopVarDecl(X -) of A -) - X)) Reduce AssocList(ParamAssoc(- F) "
        "ParamAssoc(- 0)))",
    ),
    (
        "expr",
        "(A with delta (1).F | (2).F => 0)",
        "DeltaAggregate(A AssocList(AggregateAssoc(AlternativesList(DottedName(ArraySubcomponentChoiceName(- "
        "AssocList(ParamAssoc(- 1))) F) DottedName(ArraySubcomponentChoiceName(- AssocList(ParamAssoc(- 2))) "
        "F)) 0)))",
    ),
    (
        "basic_decl",
        "procedure P with Modifies => (A, (B, C) when G);",
        "SubpDecl(SubpSpec(procedure P - -) AspectSpec(AspectAssocList(AspectAssoc(Modifies "
        "ModifiesExpr(ModifiesClauseList(ModifiesClause(A -) ModifiesClause(Aggregate(- "
        "AssocList(AggregateAssoc(B) AggregateAssoc(C))) G)))))))",
    ),
    (
        "basic_decl",
        "subtype S is G (A).H (B).T (1);",
        "SubtypeDecl(S SubtypeIndication(DottedName(CallExpr(DottedName(CallExpr(G AssocList(ParamAssoc(- A))) H) "
        "AssocList(ParamAssoc(- B))) T) CompositeConstraint(AssocList(CompositeConstraintAssoc(1)))) -)",
    ),
    (
        "pragma",
        "pragma Assertion_Level (Gold, Depends => Silver);",
        "PragmaNode(Assertion_Level BaseAssocList(PragmaArgumentAssoc(- AssertionLevelDeclExpr("
        "AssertionLevelDecl(Gold))) PragmaArgumentAssoc(Depends Silver)))",
    ),
    (
        "basic_decl",
        "procedure T'Destructor (X : T);",
        "SubpDecl(SubpSpec(procedure T'Destructor Params(ParamSpecList(ParamSpec(DefiningNameList(X) "
        "SubtypeIndication(T -) - -))) -) -)",
    ),
    (
        "basic_decl",
        "type R is record case D is when A => null; end case; pragma P; end record;",
        "ConcreteTypeDecl(R - RecordTypeDef(RecordDef(ComponentList(VariantPartWithPragmas(D "
        "VariantList(Variant(AlternativesList(A) ComponentList(AdaNodeList(null;) -))) "
        "PragmaNodeList(PragmaNode(P)))))) -)",
    ),
    (
        "stmt",
        "select pragma P; when B => accept E; end select;",
        "SelectStmt(SelectWhenPartList(SelectWhenPartWithPragmas(PragmaNodeList(PragmaNode(P)) B "
        "StmtList(AcceptStmt(AcceptStmtBody(E) - EntryCompletionFormalParams(-))))) - -)",
    ),
    ("expr", "-A * B + C & D", "ConcatOp(BinOp(UnOp(- BinOp(A * B)) + C) ConcatOperandList(ConcatOperand(& D)))"),
    (
        "expr",
        "A and then not B or else C ** 2 >= 1",
        "BinOp(BinOp(A and then UnOp(not B)) or else RelationOp(BinOp(C ** 2) >= 1))",
    ),
    (
        "expr",
        "X not in 1 .. 2 | T range A .. B | Y",
        "MembershipExpr(X not in ExprAlternativesList(BinOp(1 .. 2) "
        "DiscreteSubtypeName(DiscreteSubtypeIndication(T RangeConstraint(RangeSpec(BinOp(A .. B))))) Y))",
    ),
    ("expr", "T'Image (X)", "CallExpr(AttributeRef(T Image) AssocList(ParamAssoc(- X)))"),
    ("expr", "A'Range (2)", "AttributeRef(A Range AssocList(ParamAssoc(- 2)))"),
    (
        "expr",
        "A (1 .. 2) (T range B .. C)",
        "CallExpr(CallExpr(A BinOp(1 .. 2)) DiscreteSubtypeIndication(T RangeConstraint(RangeSpec(BinOp(B .. C)))))",
    ),
    (
        "expr",
        "F (X => 1, others => <>).all",
        "ExplicitDeref(CallExpr(F AssocList(ParamAssoc(X 1) ParamAssoc(others <>))))",
    ),
    ("expr", "(A)", "ParenExpr(A)"),
    (
        "expr",
        "(A, 1 .. 2 | 4 => B)",
        "Aggregate(- AssocList(AggregateAssoc(A) AggregateAssoc(AlternativesList(BinOp(1 .. 2) 4) B)))",
    ),
    ("expr", "(null record)", "NullRecordAggregate(-)"),
    ("expr", "[]", "BracketAggregate(-)"),
    ("expr", "[A with delta 1 => B]", "BracketDeltaAggregate(A AssocList(AggregateAssoc(AlternativesList(1) B)))"),
    (
        "expr",
        "(A with delta (1).B => C)",
        "DeltaAggregate(A AssocList(AggregateAssoc(AlternativesList(DottedName(ArraySubcomponentChoiceName(- "
        "AssocList(ParamAssoc(- 1))) B)) C)))",
    ),
    (
        "expr",
        "[for E of V when E > 0 use K => E]",
        "BracketAggregate(- AssocList(IteratedAssoc(ForLoopSpec(ForLoopVarDecl(E -) of V "
        "ForLoopIterFilter(RelationOp(E > 0))) K E)))",
    ),
    (
        "expr",
        "(for I in 1 | 3 => I)",
        "Aggregate(- AssocList(IteratedAssoc(ForLoopSpec(ForLoopVarDecl(I -) in AlternativesList(1 3) -) - I)))",
    ),
    (
        "expr",
        "(for some I in reverse R => P)",
        "ParenExpr(QuantifiedExpr(some ForLoopSpec(ForLoopVarDecl(I -) in reverse R -) P))",
    ),
    (
        "expr",
        '[for E of V => E]\'Reduce ("+", 0)',
        "ReduceAttributeRef(ValueSequence(IteratedAssoc(ForLoopSpec(ForLoopVarDecl(E -) of V -) - E)) Reduce "
        'AssocList(ParamAssoc(- "+") ParamAssoc(- 0)))',
    ),
    (
        "expr",
        "(declare X renames Y; begin X)",
        "ParenExpr(DeclExpr(AdaNodeList(NoTypeObjectRenamingDecl(DefiningNameList(X) - - RenamingClause(Y) -)) X))",
    ),
    (
        "expr",
        '(if A then B elsif C then raise E with "m")',
        'ParenExpr(IfExpr(A B ElsifExprPartList(ElsifExprPart(C RaiseExpr(E "m"))) -))',
    ),
    (
        "expr",
        "new not null T (1)",
        "Allocator(- SubtypeIndication(not null T CompositeConstraint(AssocList(CompositeConstraintAssoc(1)))))",
    ),
    (
        "expr",
        'f"a{X}b{Y}c"',
        'FormatStringLiteral(f"a{ FormatStringChunkList(FormatStringChunk(X }b{)) FormatStringChunk(Y }c"))',
    ),
    ("expr", 'f"a"', 'FormatStringLiteral(f"a" -)'),
    (
        "stmt",
        "Outer : while A loop exit Outer when B; end loop Outer;",
        "NamedStmt(NamedStmtDecl(Outer) WhileLoopStmt(WhileLoopSpec(A) StmtList(ExitStmt(Outer B)) EndName(Outer)))",
    ),
    (
        "stmt",
        "return R : aliased T := 1 do null; end return;",
        "ExtendedReturnStmt(ExtendedReturnStmtObjectDecl(DefiningNameList(R) aliased SubtypeIndication(T -) 1"
        " - -) HandledStmts(StmtList(null;) -))",
    ),
    (
        "stmt",
        "begin null; exception when E : A | others => raise; end;",
        "BeginBlock(HandledStmts(StmtList(null;) AdaNodeList(ExceptionHandler(E AlternativesList(A others) "
        "StmtList(RaiseStmt(- -)))) -) -)",
    ),
    (
        "stmt",
        "select delay 1.0; then abort P; end select;",
        "SelectStmt(SelectWhenPartList(SelectWhenPart(- StmtList(DelayStmt(1.0)))) - "
        "ThenAbortPart(StmtList(CallStmt(P))))",
    ),
    (
        "stmt",
        "select E; else null; end select;",
        "SelectStmt(SelectWhenPartList(SelectWhenPart(- StmtList(CallStmt(E)))) ElsePart(StmtList(null;)) -)",
    ),
    (
        "stmt",
        "accept E (I) (X : T);",
        "AcceptStmt(AcceptStmtBody(E) I "
        "EntryCompletionFormalParams(Params(ParamSpecList(ParamSpec(DefiningNameList(X) SubtypeIndication(T -) - "
        "-)))))",
    ),
    ("stmt", "X : T := 1;", "SimpleDeclStmt(ObjectDecl(DefiningNameList(X) SubtypeIndication(T -) 1 - -))"),
    (
        "stmt",
        "parallel for I in R loop null; end loop;",
        "ParallelLoopStmt(- - ForLoopSpec(ForLoopVarDecl(I -) in R -) StmtList(null;) -)",
    ),
    (
        "basic_decl",
        "type A is array (I range 0 .. <>) of aliased T;",
        "ConcreteTypeDecl(A - "
        "ArrayTypeDef(UnconstrainedArrayIndices(UnconstrainedArrayIndexList(UnconstrainedArrayIndex(I 0))) "
        "ComponentDef(aliased SubtypeIndication(T -))) -)",
    ),
    (
        "basic_decl",
        "type A is array (F (1).B'Range, I range 1 .. 2) of T;",
        "ConcreteTypeDecl(A - "
        "ArrayTypeDef(ConstrainedArrayIndices(ConstraintList(SubtypeIndication(AttributeRef(DottedName(CallExpr(F"
        " AssocList(ParamAssoc(- 1))) B) Range) -) SubtypeIndication(I RangeConstraint(RangeSpec(BinOp(1 .. "
        "2)))))) ComponentDef(SubtypeIndication(T -))) -)",
    ),
    (
        "basic_decl",
        "type P is not null access protected function return T;",
        "ConcreteTypeDecl(P - AccessToSubpDef(not null protected SubpSpec(function - - SubtypeIndication(T -))) -)",
    ),
    (
        "basic_decl",
        "type D (<>) is limited new B and I with private with Pack;",
        "ConcreteTypeDecl(D (<>) DerivedTypeDef(limited SubtypeIndication(B -) ParentList(I) - with private) "
        "AspectSpec(AspectAssocList(AspectAssoc(Pack -))))",
    ),
    (
        "basic_decl",
        "type R is record null; end record R;",
        "ConcreteTypeDecl(R - RecordTypeDef(NamedRecordDef(ComponentList(AdaNodeList(null;) -) EndName(R))) -)",
    ),
    (
        "basic_decl",
        "entry E (T range 1 .. 2);",
        "EntryDecl(EntrySpec(E ConstrainedSubtypeIndication(T RangeConstraint(RangeSpec(BinOp(1 .. 2)))) -) -)",
    ),
    (
        "basic_decl",
        "entry E (for I in T) when B is begin null; end;",
        "EntryBody(E EntryIndexSpec(I SubtypeIndication(T -) -) EntryCompletionFormalParams(-) - B "
        "DeclarativePart() HandledStmts(StmtList(null;) -) -)",
    ),
    (
        "basic_decl",
        "protected P is private X : T; end P;",
        "SingleProtectedDecl(P - ProtectedDef(PublicPart() PrivatePart(DeclList(ComponentDecl(DefiningNameList(X)"
        " ComponentDef(SubtypeIndication(T -)) - -))) EndName(P)))",
    ),
    (
        "basic_decl",
        "generic type T is tagged or use U; with procedure P is abstract <>; procedure G;",
        "GenericSubpDecl(GenericFormalPart(AdaNodeList(GenericFormalTypeDecl(IncompleteFormalTypeDecl(T - tagged "
        "U)) GenericFormalSubpDecl(AbstractFormalSubpDecl(SubpSpec(procedure P - -) <> -)))) "
        "GenericSubpInternal(SubpSpec(procedure G - -) -))",
    ),
    (
        "basic_decl",
        "generic with package P is new Q (<>); procedure G;",
        "GenericSubpDecl(GenericFormalPart(AdaNodeList(GenericFormalPackage(GenericPackageInstantiation(P Q "
        "AssocList(ParamAssoc(- <>)) -)))) GenericSubpInternal(SubpSpec(procedure G - -) -))",
    ),
    (
        "basic_decl",
        "package P with Abstract_State => (A, (B with External)) is end;",
        "PackageDecl(P AspectSpec(AspectAssocList(AspectAssoc(Abstract_State "
        "AbstractStateDeclExpr(MultiAbstractStateDecl(AbstractStateDeclList(AbstractStateDecl(A -) "
        "ParenAbstractStateDecl(AbstractStateDecl(B AspectSpec(AspectAssocList(AspectAssoc(External -))))))))))) "
        "PublicPart() - -)",
    ),
    (
        "basic_decl",
        "procedure P with Global => (in A; out B);",
        "SubpDecl(SubpSpec(procedure P - -) AspectSpec(AspectAssocList(AspectAssoc(Global Aggregate(- "
        "AssocList(AggregateAssoc(A) AggregateAssoc(B)))))))",
    ),
    (
        "basic_decl",
        "pragma Contract_Cases (A > 0 => B, Name => C);",
        "PragmaNode(Contract_Cases BaseAssocList(ContractCaseAssoc(RelationOp(A > 0) B) PragmaArgumentAssoc(Name C)))",
    ),
    ("basic_decl", "for X use at Y;", "AtClause(X Y)"),
    (
        "basic_decl",
        "for R use record at mod 8; C at 0 range 0 .. 7; end record;",
        "RecordRepClause(R 8 AdaNodeList(ComponentClause(C 0 RangeSpec(BinOp(0 .. 7)))))",
    ),
    (
        "compilation",
        "limited private with A; private package B is end;",
        "CompilationUnit(AdaNodeList(WithClause(limited private NameList(A))) LibraryItem(private PackageDecl(B -"
        " PublicPart() - -)))",
    ),
    (
        "compilation",
        "separate (A.B) task body T is begin null; end;",
        "CompilationUnit(Subunit(DottedName(A B) TaskBody(T - DeclarativePart() HandledStmts(StmtList(null;) -) -)))",
    ),
    (
        "compilation",
        "procedure A; pragma Inline (A); procedure B;",
        "CompilationUnitList(CompilationUnit(LibraryItem(SubpDecl(SubpSpec(procedure A - -) -)) "
        "PragmaNodeList(PragmaNode(Inline BaseAssocList(PragmaArgumentAssoc(- A))))) "
        "CompilationUnit(LibraryItem(SubpDecl(SubpSpec(procedure B - -) -))))",
    ),
]


@pytest.mark.parametrize(("rule", "text", "expected"), SHAPE_CASES, ids=[case[1] for case in SHAPE_CASES])
def test_tree_has_expected_shape(rule, text, expected):
    tree = parse_to_tree(text, rule)
    assert collect_messages(tree) == []
    assert format_shape(get_root(tree)) == expected


RULE_CASES = {
    "compilation": ("pragma No_Body;", NodeKind.PRAGMA_NODE_LIST),
    "compilation_unit": ("with A; procedure P;", NodeKind.COMPILATION_UNIT),
    "context_item": ("use A;", NodeKind.USE_PACKAGE_CLAUSE),
    "with_clause": ("with A, B.C;", NodeKind.WITH_CLAUSE),
    "use_clause": ("use all type T'Class;", NodeKind.USE_TYPE_CLAUSE),
    "basic_decl": ("N : constant := 1;", NodeKind.NUMBER_DECL),
    "basic_decls": ("E : exception; task T;", NodeKind.ADA_NODE_LIST),
    "type_decl": ("type T is delta 0.1 digits 4;", NodeKind.CONCRETE_TYPE_DECL),
    "object_decl": ("X : T renames Y;", NodeKind.OBJECT_DECL),
    "subp_decl": ("overriding procedure P is null;", NodeKind.NULL_SUBP_DECL),
    "subp_spec": ('function "+" (A : T) return T', NodeKind.SUBP_SPEC),
    "subp_body": ("procedure P is begin null; end P;", NodeKind.SUBP_BODY),
    "param_spec": ("A, B : aliased in out T", NodeKind.PARAM_SPEC),
    "package_decl": ("package P is private end P;", NodeKind.PACKAGE_DECL),
    "package_body": ("package body P is end P;", NodeKind.PACKAGE_BODY),
    "generic_decl": ("generic X : in T; package P is end;", NodeKind.GENERIC_PACKAGE_DECL),
    "generic_instantiation": ("function F is new G;", NodeKind.GENERIC_SUBP_INSTANTIATION),
    "aspect_spec": ("with Pre'Class => True", NodeKind.ASPECT_SPEC),
    "aspect_clause": ("for E use (1, 2);", NodeKind.ENUM_REP_CLAUSE),
    "pragma": ("pragma Pure;", NodeKind.PRAGMA_NODE),
    "type_expr": ("access constant T", NodeKind.ANONYMOUS_TYPE),
    "subtype_indication": ("T digits 3", NodeKind.SUBTYPE_INDICATION),
    "stmt": ("<<Again>>", NodeKind.LABEL),
    "stmts": ("goto L; <<L>> requeue E with abort;", NodeKind.STMT_LIST),
    "expr": ("@ + 1", NodeKind.BIN_OP),
    "name": ("T'(1)", NodeKind.QUAL_EXPR),
    "identifier": ("A", NodeKind.IDENTIFIER),
    "defining_name": ("A.B", NodeKind.DEFINING_NAME),
    "aggregate": ("(1)", NodeKind.AGGREGATE),
    "block_stmt": ("B : declare begin null; end B;", NodeKind.NAMED_STMT),
    "if_stmt": ("if A then B; elsif C then D; else E; end if;", NodeKind.IF_STMT),
    "loop_stmt": ("loop null; end loop;", NodeKind.LOOP_STMT),
    "case_stmt": ("case A is when others => null; end case;", NodeKind.CASE_STMT),
    "call_stmt": ("P (1);", NodeKind.CALL_STMT),
    "assignment_stmt": ("A := 1;", NodeKind.ASSIGN_STMT),
    "return_stmt": ("return;", NodeKind.RETURN_STMT),
    "handled_stmts": ("null; exception pragma List (On); when E => null;", NodeKind.HANDLED_STMTS),
    "exception_handler": ("when others => null;", NodeKind.EXCEPTION_HANDLER),
    "decl_part": ("X : T;", NodeKind.DECLARATIVE_PART),
    "recov_decl_part": ("X : T;", NodeKind.DECLARATIVE_PART),
    "subtype_decl": ("subtype S is T (A | B => 1);", NodeKind.SUBTYPE_DECL),
    "component_decl": ("C : aliased T := 1;", NodeKind.COMPONENT_DECL),
    "expr_fn": ("function F return T is (1);", NodeKind.EXPR_FUNCTION),
    "body": ("protected body P is end P;", NodeKind.PROTECTED_BODY),
}


@pytest.mark.parametrize("rule", RULE_CASES)
def test_rule_accepts_its_construct_and_rejects_extra_tokens(rule):
    text, kind = RULE_CASES[rule]
    tree = parse_to_tree(text, rule)
    assert (collect_messages(tree), get_root(tree).kind, get_root(tree).text) == ([], kind, text)
    for invalid_text in (text + " )", "end", "else", ")"):
        assert len(parse_to_tree(invalid_text, rule).diagnostics) == 1, invalid_text


def test_mismatched_construct_and_unknown_rule_are_rejected():
    tree = parse_to_tree("X : T;", "type_decl")
    assert not get_root(tree).is_present
    assert collect_messages(tree) == [(1, "Expected a type declaration, found 'X'")]
    with pytest.raises(ValueError, match="sentence"):
        parse_to_tree("", "sentence")


def test_comment_only_source_parses_to_empty_unit_list():
    tree = parse_to_tree("--  Nothing yet\n")
    assert (get_root(tree).kind, get_root(tree).children, tree.diagnostics) == (NodeKind.COMPILATION_UNIT_LIST, [], [])


@pytest.mark.parametrize(
    "word", "Abstract Aliased Interface Overriding Parallel Protected Requeue Some Synchronized Tagged Until".split()
)
def test_reserved_words_added_after_ada_83_parse_as_identifiers(word):
    text = """
        procedure P is
           W : W := W;
           W, B : access W.W;
           type W is new W with record W : W; end record;
        begin
           W; W (W); W := W'(W); delay W;
           W : for W in W loop A := (for W in W => W); end loop W;
        end P;""".replace("W", word)
    tree = parse_to_tree(text)
    assert collect_messages(tree) == []
    assert collect_texts(tree, NodeKind.IDENTIFIER).count(word) == text.count(word)


def test_pragmas_are_accepted_among_alternatives():
    text = """
        procedure P is
           type R (D : T) is record
              case D is pragma List (On); when others => null; end case;
              pragma List (Off);
           end record;
        begin
           select pragma List (On); when B => accept E; end select;
        end Another_Name;"""
    assert collect_messages(parse_to_tree(text)) == []


def test_missing_semicolon_before_alternative_is_not_a_condition():
    tree = parse_to_tree("case X is when A => return 1 when B => return 2; end case;", "stmt")
    assert len(collect_messages(tree)) == 1
    assert collect_texts(tree, NodeKind.RETURN_STMT) == ["return 1", "return 2;"]
