# The node classes. scripts/generate.py turns this file into kinds.py, fields.py and the public classes.
#
# fields:    the children in order, after those of the base class; "?" marks one that can be absent. A subclass
#            whose own fields precede inherited ones restates those.
# declares:  fields whose position each subclass defines.
# lacks:     declared fields that this class does not have; they read as None.
# variants:  concrete subclasses with no fields, each with its description.
# element:   makes the class a list of that class.
# token:     the node is one token.   synthetic: semantic analysis creates the node; it has no source text.
# dump:      the class's name in dumps and repr(), where it differs.

AdaNode:
  doc: "Any node of a syntax tree."
  abstract: true
AdaList:
  doc: "A node whose children are any number of elements."
  base: AdaNode
  abstract: true
AdaNodeList:
  doc: "A list whose elements can be of several kinds."
  base: AdaList
  element: AdaNode
AspectAssocList:
  doc: "The associations of an aspect specification."
  base: AdaList
  element: AspectAssoc
BaseAssocList:
  doc: "The arguments of a pragma."
  base: AdaList
  element: BaseAssoc
BasicAssocList:
  doc: "A list of associations."
  base: AdaList
  element: BasicAssoc
BasicDeclList:
  doc: "A list of declarations."
  base: AdaList
  element: BasicDecl
CaseExprAlternativeList:
  doc: "The alternatives of a case expression."
  base: AdaList
  element: CaseExprAlternative
CaseStmtAlternativeList:
  doc: "The alternatives of a case statement."
  base: AdaList
  element: CaseStmtAlternative
CompilationUnitList:
  doc: "The root of a file that contains several compilation units."
  base: AdaList
  element: CompilationUnit
ConcatOperandList:
  doc: "The operands of a concatenation after the first."
  base: AdaList
  element: ConcatOperand
ContractCaseAssocList:
  doc: "The cases of a `Contract_Cases` aspect."
  base: AdaList
  element: ContractCaseAssoc
ModifiesClauseList:
  doc: "The clauses of a `Modifies` aspect."
  base: AdaList
  element: ModifiesClause
DefiningNameList:
  doc: "The names that one declaration introduces: `A, B`."
  base: AdaList
  element: DefiningName
DiscriminantSpecList:
  doc: "The specifications in a discriminant part."
  base: AdaList
  element: DiscriminantSpec
ElsifExprPartList:
  doc: "The `elsif` parts of an if expression."
  base: AdaList
  element: ElsifExprPart
ElsifStmtPartList:
  doc: "The `elsif` parts of an if statement."
  base: AdaList
  element: ElsifStmtPart
EnumLiteralDeclList:
  doc: "The literals of an enumeration type."
  base: AdaList
  element: EnumLiteralDecl
ExprList:
  doc: "A list of expressions."
  base: AdaList
  element: Expr
FormatStringChunkList:
  doc: "The inner chunks of an interpolated string."
  base: AdaList
  element: FormatStringChunk
IdentifierList:
  doc: "A list of identifiers."
  base: AdaList
  element: Identifier
NameList:
  doc: "A list of names."
  base: AdaList
  element: Name
ParamSpecList:
  doc: "The specifications in a formal part."
  base: AdaList
  element: ParamSpec
PragmaNodeList:
  doc: "A list of pragmas; also the root of a file that contains only pragmas."
  base: AdaList
  element: PragmaNode
SelectWhenPartList:
  doc: "The alternatives of a select statement."
  base: AdaList
  element: SelectWhenPart
UnconstrainedArrayIndexList:
  doc: "The index subtypes of an unconstrained array type."
  base: AdaList
  element: UnconstrainedArrayIndex
VariantList:
  doc: "The variants of a variant part."
  base: AdaList
  element: Variant
AbortNode:
  doc: "Whether a requeue statement has `with abort`."
  base: AdaNode
  abstract: true
  variants:
    AbortAbsent: "`abort` is absent."
    AbortPresent: "`abort` is present."
AbstractNode:
  doc: "Whether `abstract` is present."
  base: AdaNode
  abstract: true
  variants:
    AbstractAbsent: "`abstract` is absent."
    AbstractPresent: "`abstract` is present."
AbstractStateDeclList:
  doc: "The states in a SPARK `Abstract_State` aspect."
  base: AdaNodeList
AlternativesList:
  doc: "Choices separated by `|`."
  base: AdaNodeList
ConstraintList:
  doc: "The index ranges of a constrained array type."
  base: AdaNodeList
DeclList:
  doc: "A list of declarations, clauses and pragmas."
  base: AdaNodeList
StmtList:
  doc: "A sequence of statements, with its labels and pragmas (RM 5.1)."
  base: AdaNodeList
AssocList:
  doc: "The associations of a call, an aggregate, a constraint or an instantiation."
  base: BasicAssocList
ExprAlternativesList:
  doc: "The choices of a membership test."
  base: ExprList
DiscriminantChoiceList:
  doc: "The discriminant names before the `=>` of a constraint."
  base: IdentifierList
ParentList:
  doc: "The interfaces that a type implements."
  base: NameList
AliasedNode:
  doc: "Whether `aliased` is present."
  base: AdaNode
  abstract: true
  variants:
    AliasedAbsent: "`aliased` is absent."
    AliasedPresent: "`aliased` is present."
AllNode:
  doc: "Whether `all` is present."
  base: AdaNode
  abstract: true
  variants:
    AllAbsent: "`all` is absent."
    AllPresent: "`all` is present."
ArrayIndices:
  doc: "The index part of an array type (RM 3.6)."
  base: AdaNode
  abstract: true
ConstrainedArrayIndices:
  doc: "Indices with bounds: `(1 .. 10, Color)`."
  base: ArrayIndices
  fields:
    f_list: ConstraintList
UnconstrainedArrayIndices:
  doc: "Indices without bounds: `(Positive range <>)`."
  base: ArrayIndices
  fields:
    f_types: UnconstrainedArrayIndexList
AspectAssoc:
  doc: "One aspect with its value, if any: `Size => 8`."
  base: AdaNode
  fields:
    f_id: Name
    f_expr: Expr?
AspectClause:
  doc: "A representation clause (RM 13.1)."
  base: AdaNode
  abstract: true
AtClause:
  doc: "`for X use at Address;` (RM J.7)."
  base: AspectClause
  fields:
    f_name: BaseId
    f_expr: Expr
AttributeDefClause:
  doc: "`for T'Size use 8;` (RM 13.3)."
  base: AspectClause
  fields:
    f_attribute_expr: Name
    f_expr: Expr
EnumRepClause:
  doc: "`for Color use (1, 2, 4);` (RM 13.4)."
  base: AspectClause
  fields:
    f_type_name: Name
    f_aggregate: BaseAggregate
RecordRepClause:
  doc: "`for T use record ... end record;` (RM 13.5.1)."
  base: AspectClause
  fields:
    f_name: Name
    f_at_expr: Expr?
    f_components: AdaNodeList
NamedRecordRepClause:
  doc: "`for T use record ... end record T;` (RM 13.5.1)."
  base: RecordRepClause
  fields:
    f_end_name: EndName
AspectSpec:
  doc: "`with` and the aspects after it (RM 13.1.1)."
  base: AdaNode
  fields:
    f_aspect_assocs: AspectAssocList
BaseAssoc:
  doc: "An association in a pragma or a contract."
  base: AdaNode
  abstract: true
ContractCaseAssoc:
  doc: "One `Guard => Consequence` of a `Contract_Cases` aspect."
  base: BaseAssoc
  fields:
    f_guard: AdaNode
    f_consequence: Expr
ModifiesClause:
  doc: "`Objects when Guard` in a `Modifies` aspect of SPARK."
  base: BaseAssoc
  fields:
    f_objects: Expr
    f_guard: Expr?
PragmaArgumentAssoc:
  doc: "One argument of a pragma, named or not."
  base: BaseAssoc
  fields:
    f_name: Name?
    f_expr: Expr
BaseFormalParamHolder:
  doc: "A construct that has parameters, components, discriminants or generic formals."
  base: AdaNode
  abstract: true
BaseSubpSpec:
  doc: "The name and profile of a subprogram, an entry or an enumeration literal."
  base: BaseFormalParamHolder
  abstract: true
EntrySpec:
  doc: "The name, family and parameters of an entry."
  base: BaseSubpSpec
  fields:
    f_entry_name: DefiningName
    f_family_type: AdaNode?
    f_entry_params: Params?
EnumSubpSpec:
  doc: "The profile of an enumeration literal, represented as a function."
  base: BaseSubpSpec
  synthetic: true
SubpSpec:
  doc: "`function F (X : T) return R`, or the equivalent for a procedure (RM 6.1)."
  base: BaseSubpSpec
  fields:
    f_subp_kind: SubpKind
    f_subp_name: DefiningName?
    f_subp_params: Params?
    f_subp_returns: TypeExpr?
SyntheticBinarySpec:
  doc: "The profile of a predefined subprogram with two parameters."
  base: BaseSubpSpec
  synthetic: true
  fields:
    f_left_param: SyntheticFormalParamDecl
    f_right_param: SyntheticFormalParamDecl
    f_return_type_expr: TypeExpr?
SyntheticUnarySpec:
  doc: "The profile of a predefined subprogram with one parameter."
  base: BaseSubpSpec
  synthetic: true
  fields:
    f_right_param: SyntheticFormalParamDecl
    f_return_type_expr: SyntheticTypeExpr
ComponentList:
  doc: "The components of a record or a variant, and its variant part (RM 3.8)."
  base: BaseFormalParamHolder
  fields:
    f_components: AdaNodeList
    f_variant_part: VariantPart?
DiscriminantPart:
  doc: "The discriminants of a type (RM 3.7)."
  base: BaseFormalParamHolder
  abstract: true
KnownDiscriminantPart:
  doc: "`(Length : Natural)` after a type's name."
  base: DiscriminantPart
  fields:
    f_discr_specs: DiscriminantSpecList
UnknownDiscriminantPart:
  doc: "`(<>)` after a type's name."
  base: DiscriminantPart
EntryCompletionFormalParams:
  doc: "The parameters of an accept statement or an entry body."
  base: BaseFormalParamHolder
  fields:
    f_params: Params?
GenericFormalPart:
  doc: "`generic` and the formals after it (RM 12.1)."
  base: BaseFormalParamHolder
  fields:
    f_decls: AdaNodeList
BaseRecordDef:
  doc: "A record definition (RM 3.8)."
  base: AdaNode
  abstract: true
  fields:
    f_components: ComponentList
NullRecordDef:
  doc: "`null record`."
  base: BaseRecordDef
RecordDef:
  doc: "`record ... end record`."
  base: BaseRecordDef
NamedRecordDef:
  doc: "`record ... end record Name` (RM 3.8)."
  base: RecordDef
  fields:
    f_end_name: EndName
BasicAssoc:
  doc: "One association of a call, an aggregate, a constraint or an instantiation."
  base: AdaNode
  abstract: true
AggregateAssoc:
  doc: "One association of an aggregate: `1 | 2 => X`, or a positional value."
  base: BasicAssoc
  fields:
    f_designators: AlternativesList
    f_r_expr: Expr
MultiDimArrayAssoc:
  doc: "An association of a multidimensional array aggregate."
  base: AggregateAssoc
CompositeConstraintAssoc:
  doc: "One index range or discriminant value of a constraint."
  base: BasicAssoc
  fields:
    f_ids: DiscriminantChoiceList
    f_constraint_expr: AdaNode
IteratedAssoc:
  doc: "`for I in 1 .. 3 => F (I)` in an aggregate (RM 4.3.3)."
  base: BasicAssoc
  fields:
    f_spec: ForLoopSpec
    f_key_expr: Expr?
    f_r_expr: Expr
ParamAssoc:
  doc: "One actual of a call or an instantiation, named or not."
  base: BasicAssoc
  fields:
    f_designator: AdaNode?
    f_r_expr: Expr
BasicDecl:
  doc: "Any declaration or body."
  base: AdaNode
  abstract: true
  declares:
    f_aspects: AspectSpec?
AbstractStateDecl:
  doc: "One state declared by a SPARK `Abstract_State` aspect."
  base: BasicDecl
  fields:
    f_name: DefiningName
    f_aspects: AspectSpec?
AssertionLevelDecl:
  doc: "The assertion level that GNAT's `pragma Assertion_Level` declares."
  base: BasicDecl
  lacks: [f_aspects]
  fields:
    f_name: DefiningName
AnonymousExprDecl:
  doc: "The actual of a generic formal object, represented as a declaration."
  base: BasicDecl
  synthetic: true
  lacks: [f_aspects]
  fields:
    f_name: SyntheticDefiningName
    f_expr: Expr
BaseFormalParamDecl:
  doc: "A parameter, a component, a discriminant or a generic formal."
  base: BasicDecl
  abstract: true
ComponentDecl:
  doc: "The declaration of record components (RM 3.8)."
  base: BaseFormalParamDecl
  fields:
    f_ids: DefiningNameList
    f_component_def: ComponentDef
    f_default_expr: Expr?
    f_aspects: AspectSpec?
DiscriminantSpec:
  doc: "The declaration of discriminants (RM 3.7)."
  base: BaseFormalParamDecl
  fields:
    f_ids: DefiningNameList
    f_type_expr: TypeExpr
    f_default_expr: Expr?
    f_aspects: AspectSpec?
GenericFormal:
  doc: "One formal of a generic unit, which wraps its declaration."
  base: BaseFormalParamDecl
  abstract: true
  lacks: [f_aspects]
  fields:
    f_decl: BasicDecl
GenericFormalObjDecl:
  doc: "A generic formal object (RM 12.4)."
  base: GenericFormal
GenericFormalPackage:
  doc: "A generic formal package (RM 12.7)."
  base: GenericFormal
GenericFormalSubpDecl:
  doc: "A generic formal subprogram (RM 12.6)."
  base: GenericFormal
GenericFormalTypeDecl:
  doc: "A generic formal type (RM 12.5)."
  base: GenericFormal
ParamSpec:
  doc: "The declaration of parameters: `A, B : in out T` (RM 6.1)."
  base: BaseFormalParamDecl
  fields:
    f_ids: DefiningNameList
    f_has_aliased: AliasedNode
    f_mode: Mode?
    f_type_expr: TypeExpr
    f_default_expr: Expr?
    f_aspects: AspectSpec?
SyntheticFormalParamDecl:
  doc: "A parameter of a predefined subprogram."
  base: BaseFormalParamDecl
  synthetic: true
  lacks: [f_aspects]
  fields:
    f_param_type: TypeExpr
BasePackageDecl:
  doc: "A package specification, generic or not."
  base: BasicDecl
  abstract: true
  fields:
    f_package_name: DefiningName
    f_aspects: AspectSpec?
    f_public_part: PublicPart
    f_private_part: PrivatePart?
    f_end_name: EndName?
GenericPackageInternal:
  doc: "The package specification inside a generic package declaration."
  base: BasePackageDecl
PackageDecl:
  doc: "A package declaration (RM 7.1)."
  base: BasePackageDecl
BaseTypeDecl:
  doc: "Any declaration of a type or a subtype."
  base: BasicDecl
  abstract: true
  fields:
    f_name: DefiningName?
BaseSubtypeDecl:
  doc: "A subtype, declared or implicit."
  base: BaseTypeDecl
  abstract: true
DiscreteBaseSubtypeDecl:
  doc: "The subtype that `T'Base` denotes."
  base: BaseSubtypeDecl
  synthetic: true
  lacks: [f_aspects]
SubtypeDecl:
  doc: "`subtype S is T range 1 .. 9;` (RM 3.2.2)."
  base: BaseSubtypeDecl
  fields:
    f_subtype: SubtypeIndication
    f_aspects: AspectSpec?
ClasswideTypeDecl:
  doc: "The type that `T'Class` denotes (RM 3.4.1)."
  base: BaseTypeDecl
  synthetic: true
  lacks: [f_aspects]
IncompleteTypeDecl:
  doc: "`type T;` (RM 3.10.1)."
  base: BaseTypeDecl
  lacks: [f_aspects]
  fields:
    f_discriminants: DiscriminantPart?
IncompleteFormalTypeDecl:
  doc: "A generic formal incomplete type (RM 12.5)."
  base: IncompleteTypeDecl
  fields:
    f_is_tagged: TaggedNode?
    f_default_type: Name?
IncompleteTaggedTypeDecl:
  doc: "`type T is tagged;` (RM 3.10.1)."
  base: IncompleteTypeDecl
  fields:
    f_has_abstract: AbstractNode
ProtectedTypeDecl:
  doc: "A protected type declaration (RM 9.4)."
  base: BaseTypeDecl
  fields:
    f_discriminants: DiscriminantPart?
    f_aspects: AspectSpec?
    f_interfaces: ParentList
    f_definition: ProtectedDef
TaskTypeDecl:
  doc: "A task type declaration (RM 9.1)."
  base: BaseTypeDecl
  fields:
    f_discriminants: DiscriminantPart?
    f_aspects: AspectSpec?
    f_definition: TaskDef?
SingleTaskTypeDecl:
  doc: "The anonymous type of a single task."
  base: TaskTypeDecl
TypeDecl:
  doc: "A type that has a type definition."
  base: BaseTypeDecl
  abstract: true
  fields:
    f_discriminants: DiscriminantPart?
    f_type_def: TypeDef
AnonymousTypeDecl:
  doc: "An access or array type that is defined inline, without a name."
  base: TypeDecl
  lacks: [f_aspects]
SynthAnonymousTypeDecl:
  doc: "The anonymous access type of an expression such as `X'Access`."
  base: AnonymousTypeDecl
  synthetic: true
ConcreteTypeDecl:
  doc: "`type T is ...;`, other than a generic formal (RM 3.2.1)."
  base: TypeDecl
  fields:
    f_aspects: AspectSpec?
FormalTypeDecl:
  doc: "The declaration of a generic formal type (RM 12.5)."
  base: TypeDecl
  fields:
    f_default_type: Name?
    f_aspects: AspectSpec?
BasicSubpDecl:
  doc: "The declaration of a callable entity."
  base: BasicDecl
  abstract: true
ClassicSubpDecl:
  doc: "A subprogram declaration that starts with `procedure` or `function`."
  base: BasicSubpDecl
  abstract: true
  fields:
    f_overriding: OverridingNode
    f_subp_spec: SubpSpec
AbstractSubpDecl:
  doc: "`procedure P is abstract;` (RM 3.9.3)."
  base: ClassicSubpDecl
  fields:
    f_aspects: AspectSpec?
FormalSubpDecl:
  doc: "The declaration of a generic formal subprogram (RM 12.6)."
  base: ClassicSubpDecl
  abstract: true
  fields:
    f_default_expr: Expr?
    f_aspects: AspectSpec?
AbstractFormalSubpDecl:
  doc: "`with procedure P (X : T) is abstract;`."
  base: FormalSubpDecl
ConcreteFormalSubpDecl:
  doc: "`with procedure P (X : T);`, with or without a default."
  base: FormalSubpDecl
SubpDecl:
  doc: "A subprogram declaration (RM 6.1)."
  base: ClassicSubpDecl
  fields:
    f_aspects: AspectSpec?
EntryDecl:
  doc: "An entry declaration (RM 9.5.2)."
  base: BasicSubpDecl
  fields:
    f_overriding: OverridingNode
    f_spec: EntrySpec
    f_aspects: AspectSpec?
EnumLiteralDecl:
  doc: "One literal in an enumeration type definition (RM 3.5.1)."
  base: BasicSubpDecl
  lacks: [f_aspects]
  fields:
    f_name: DefiningName?
SyntheticCharEnumLit:
  doc: "A literal of a predefined character type."
  base: EnumLiteralDecl
  synthetic: true
GenericSubpInternal:
  doc: "The subprogram specification inside a generic subprogram declaration."
  base: BasicSubpDecl
  fields:
    f_subp_spec: SubpSpec
    f_aspects: AspectSpec?
SyntheticSubpDecl:
  doc: "A predefined operator, or an attribute that is a subprogram."
  base: BasicSubpDecl
  synthetic: true
  lacks: [f_aspects]
  fields:
    f_spec: BaseSubpSpec
BodyNode:
  doc: "A body, a body stub, or another form that can complete a declaration."
  base: BasicDecl
  abstract: true
AcceptStmtBody:
  doc: "The entry name of an accept statement, represented as the entry's body."
  base: BodyNode
  lacks: [f_aspects]
  fields:
    f_name: DefiningName
BaseSubpBody:
  doc: "Any construct that implements a subprogram."
  base: BodyNode
  abstract: true
  fields:
    f_overriding: OverridingNode
    f_subp_spec: SubpSpec
ExprFunction:
  doc: "`function F return T is (Value);` (RM 6.8)."
  base: BaseSubpBody
  fields:
    f_expr: Expr
    f_aspects: AspectSpec?
NullSubpDecl:
  doc: "`procedure P is null;` (RM 6.7)."
  base: BaseSubpBody
  fields:
    f_aspects: AspectSpec?
SubpBody:
  doc: "A subprogram body (RM 6.3)."
  base: BaseSubpBody
  fields:
    f_aspects: AspectSpec?
    f_decls: DeclarativePart
    f_stmts: HandledStmts
    f_end_name: EndName?
SubpRenamingDecl:
  doc: "`procedure P renames Q;` (RM 8.5.4)."
  base: BaseSubpBody
  fields:
    f_renames: RenamingClause
    f_aspects: AspectSpec?
BodyStub:
  doc: "A body that `is separate` (RM 10.1.3)."
  base: BodyNode
  abstract: true
PackageBodyStub:
  doc: "`package body P is separate;`."
  base: BodyStub
  fields:
    f_name: DefiningName
    f_aspects: AspectSpec?
ProtectedBodyStub:
  doc: "`protected body P is separate;`."
  base: BodyStub
  fields:
    f_name: DefiningName
    f_aspects: AspectSpec?
SubpBodyStub:
  doc: "`procedure P is separate;`."
  base: BodyStub
  fields:
    f_overriding: OverridingNode
    f_subp_spec: SubpSpec
    f_aspects: AspectSpec?
TaskBodyStub:
  doc: "`task body T is separate;`."
  base: BodyStub
  fields:
    f_name: DefiningName
    f_aspects: AspectSpec?
EntryBody:
  doc: "The body of a protected entry, with its barrier (RM 9.5.2)."
  base: BodyNode
  fields:
    f_entry_name: DefiningName
    f_index_spec: EntryIndexSpec?
    f_params: EntryCompletionFormalParams
    f_aspects: AspectSpec?
    f_barrier: Expr
    f_decls: DeclarativePart
    f_stmts: HandledStmts
    f_end_name: EndName?
PackageBody:
  doc: "A package body (RM 7.2)."
  base: BodyNode
  fields:
    f_package_name: DefiningName
    f_aspects: AspectSpec?
    f_decls: DeclarativePart
    f_stmts: HandledStmts?
    f_end_name: EndName?
ProtectedBody:
  doc: "The body of a protected type or object (RM 9.4)."
  base: BodyNode
  fields:
    f_name: DefiningName
    f_aspects: AspectSpec?
    f_decls: DeclarativePart
    f_end_name: EndName?
TaskBody:
  doc: "The body of a task or a task type (RM 9.1)."
  base: BodyNode
  fields:
    f_name: DefiningName
    f_aspects: AspectSpec?
    f_decls: DeclarativePart
    f_stmts: HandledStmts
    f_end_name: EndName?
EntryIndexSpec:
  doc: "`(for I in Index)` in the body of an entry family."
  base: BasicDecl
  fields:
    f_id: DefiningName
    f_subtype: AdaNode
    f_aspects: AspectSpec?
ErrorDecl:
  doc: "Text that could not be parsed as a declaration."
  base: BasicDecl
  lacks: [f_aspects]
ExceptionDecl:
  doc: "The declaration or renaming of exceptions (RM 11.1)."
  base: BasicDecl
  fields:
    f_ids: DefiningNameList
    f_renames: RenamingClause?
    f_aspects: AspectSpec?
ExceptionHandler:
  doc: "`when E : Some_Error => ...` (RM 11.2)."
  base: BasicDecl
  lacks: [f_aspects]
  fields:
    f_exception_name: DefiningName?
    f_handled_exceptions: AlternativesList
    f_stmts: StmtList
ForLoopVarDecl:
  doc: "The parameter of a for loop, a quantified expression or an iterated association."
  base: BasicDecl
  lacks: [f_aspects]
  fields:
    f_id: DefiningName
    f_id_type: TypeExpr?
GenericDecl:
  doc: "A generic declaration (RM 12.1)."
  base: BasicDecl
  abstract: true
  fields:
    f_formal_part: GenericFormalPart
GenericPackageDecl:
  doc: "A generic package with its formals."
  base: GenericDecl
  lacks: [f_aspects]
  fields:
    f_package_decl: GenericPackageInternal
GenericSubpDecl:
  doc: "A generic subprogram with its formals."
  base: GenericDecl
  lacks: [f_aspects]
  fields:
    f_subp_decl: GenericSubpInternal
GenericInstantiation:
  doc: "An instantiation of a generic unit (RM 12.3)."
  base: BasicDecl
  abstract: true
GenericPackageInstantiation:
  doc: "`package P is new G (...);`."
  base: GenericInstantiation
  fields:
    f_name: DefiningName
    f_generic_pkg_name: Name
    f_params: AssocList
    f_aspects: AspectSpec?
GenericSubpInstantiation:
  doc: "`procedure P is new G (...);`, or the equivalent for a function."
  base: GenericInstantiation
  fields:
    f_overriding: OverridingNode
    f_kind: SubpKind
    f_subp_name: DefiningName
    f_generic_subp_name: Name
    f_params: AssocList
    f_aspects: AspectSpec?
GenericRenamingDecl:
  doc: "The renaming of a generic unit (RM 8.5.5)."
  base: BasicDecl
  abstract: true
GenericPackageRenamingDecl:
  doc: "`generic package P renames G;`."
  base: GenericRenamingDecl
  fields:
    f_name: DefiningName
    f_renames: RenamingClause
    f_aspects: AspectSpec?
GenericSubpRenamingDecl:
  doc: "`generic procedure P renames G;`, or the equivalent for a function."
  base: GenericRenamingDecl
  fields:
    f_kind: SubpKind
    f_name: DefiningName
    f_renames: RenamingClause
    f_aspects: AspectSpec?
LabelDecl:
  doc: "The implicit declaration of a statement label."
  base: BasicDecl
  lacks: [f_aspects]
  fields:
    f_name: DefiningName
NamedStmtDecl:
  doc: "The implicit declaration of the name of a loop or block."
  base: BasicDecl
  lacks: [f_aspects]
  fields:
    f_name: DefiningName
NumberDecl:
  doc: "`Pi : constant := 3.14;` (RM 3.3.2)."
  base: BasicDecl
  lacks: [f_aspects]
  fields:
    f_ids: DefiningNameList
    f_expr: Expr
PatternBindingDecl:
  doc: "The constant that a pattern binding declares."
  base: BasicDecl
  lacks: [f_aspects]
  fields:
    f_name: DefiningName
ObjectDecl:
  doc: "The declaration or renaming of variables or constants (RM 3.3.1)."
  base: BasicDecl
  fields:
    f_ids: DefiningNameList
    f_has_aliased: AliasedNode
    f_has_constant: ConstantNode
    f_mode: Mode?
    f_type_expr: TypeExpr?
    f_default_expr: Expr?
    f_renaming_clause: RenamingClause?
    f_aspects: AspectSpec?
ExtendedReturnStmtObjectDecl:
  doc: "The return object of an extended return statement."
  base: ObjectDecl
NoTypeObjectRenamingDecl:
  doc: "`X renames Y;`, without a subtype (RM 8.5.1)."
  base: ObjectDecl
PackageRenamingDecl:
  doc: "`package P renames Q;` (RM 8.5.3)."
  base: BasicDecl
  fields:
    f_name: DefiningName
    f_renames: RenamingClause
    f_aspects: AspectSpec?
SingleProtectedDecl:
  doc: "A single protected object, which has an anonymous type (RM 9.4)."
  base: BasicDecl
  fields:
    f_name: DefiningName
    f_aspects: AspectSpec?
    f_interfaces: ParentList
    f_definition: ProtectedDef
SingleTaskDecl:
  doc: "A single task, which has an anonymous type (RM 9.1)."
  base: BasicDecl
  lacks: [f_aspects]
  fields:
    f_task_type: SingleTaskTypeDecl
SyntheticObjectDecl:
  doc: "An implicitly declared object, such as the current instance in a predicate."
  base: BasicDecl
  synthetic: true
  lacks: [f_aspects]
CaseStmtAlternative:
  doc: "`when Choices => Statements` in a case statement."
  base: AdaNode
  fields:
    f_choices: AlternativesList
    f_stmts: StmtList
BindingCaseStmtAlternative:
  doc: "A case statement alternative whose choices contain pattern bindings, a GNAT extension."
  base: CaseStmtAlternative
CompilationUnit:
  doc: "A library item or a subunit, with its context clauses (RM 10.1.1)."
  base: AdaNode
  fields:
    f_prelude: AdaNodeList
    f_body: AdaNode
    f_pragmas: PragmaNodeList
ComponentClause:
  doc: "`Field at 0 range 0 .. 7;` in a record representation clause."
  base: AdaNode
  fields:
    f_id: Identifier
    f_position: Expr
    f_range: RangeSpec
ComponentDef:
  doc: "The subtype of a record or array component (RM 3.6)."
  base: AdaNode
  fields:
    f_has_aliased: AliasedNode
    f_has_constant: ConstantNode
    f_type_expr: TypeExpr
ConstantNode:
  doc: "Whether `constant` is present."
  base: AdaNode
  abstract: true
  variants:
    ConstantAbsent: "`constant` is absent."
    ConstantPresent: "`constant` is present."
Constraint:
  doc: "The constraint of a subtype indication (RM 3.2.2)."
  base: AdaNode
  abstract: true
CompositeConstraint:
  doc: "An index or discriminant constraint: `(1 .. 10)`."
  base: Constraint
  fields:
    f_constraints: AssocList
DeltaConstraint:
  doc: "`delta D`, with an optional range (RM J.3)."
  base: Constraint
  fields:
    f_delta: Expr
    f_range: RangeSpec?
DigitsConstraint:
  doc: "`digits N`, with an optional range (RM 3.5.9)."
  base: Constraint
  fields:
    f_digits: Expr
    f_range: RangeSpec?
RangeConstraint:
  doc: "`range Low .. High` after a subtype mark."
  base: Constraint
  fields:
    f_range: RangeSpec
DeclarativePart:
  doc: "A sequence of declarations (RM 3.11)."
  base: AdaNode
  fields:
    f_decls: AdaNodeList
PrivatePart:
  doc: "The declarations after `private`."
  base: DeclarativePart
PublicPart:
  doc: "The visible declarations of a package, a task or a protected unit."
  base: DeclarativePart
ElsifExprPart:
  doc: "`elsif Condition then Value`."
  base: AdaNode
  fields:
    f_cond_expr: Expr
    f_then_expr: Expr
ElsifStmtPart:
  doc: "`elsif Condition then Statements`."
  base: AdaNode
  fields:
    f_cond_expr: Expr
    f_stmts: StmtList
ElsePart:
  doc: "`else Statements` in an if or select statement."
  base: AdaNode
  fields:
    f_stmts: StmtList
FinallyPart:
  doc: "`finally Statements` after the exception handlers, a GNAT extension."
  base: AdaNode
  fields:
    f_stmts: StmtList
ThenAbortPart:
  doc: "`then abort Statements` in an asynchronous select (RM 9.7.4)."
  base: AdaNode
  fields:
    f_stmts: StmtList
Expr:
  doc: "Any expression (RM 4.4)."
  base: AdaNode
  abstract: true
AbstractStateDeclExpr:
  doc: "The value of a SPARK `Abstract_State` aspect."
  base: Expr
  fields:
    f_state_decl: AdaNode
AssertionLevelDeclExpr:
  doc: "The first argument of GNAT's `pragma Assertion_Level`."
  base: Expr
  fields:
    f_decl: AssertionLevelDecl
Allocator:
  doc: "`new T` or `new T'(Value)` (RM 4.8)."
  base: Expr
  fields:
    f_subpool: Name?
    f_type_or_expr: AdaNode
BaseAggregate:
  doc: "Any aggregate (RM 4.3)."
  base: Expr
  abstract: true
  fields:
    f_ancestor_expr: Expr?
    f_assocs: AssocList
Aggregate:
  doc: "A record, extension or array aggregate: `(1, 2, others => 0)`."
  base: BaseAggregate
BracketAggregate:
  doc: "An array or container aggregate in square brackets."
  base: Aggregate
DeltaAggregate:
  doc: "`(Base with delta X => 1)` (RM 4.3.4)."
  base: BaseAggregate
BracketDeltaAggregate:
  doc: "`[Base with delta 1 => X]` (RM 4.3.4)."
  base: DeltaAggregate
NullRecordAggregate:
  doc: "`(null record)` or `(Ancestor with null record)`."
  base: BaseAggregate
BinOp:
  doc: "A binary operation, a short-circuit form or a range `Low .. High`."
  base: Expr
  fields:
    f_left: Expr
    f_op: Op
    f_right: Expr
RelationOp:
  doc: "A comparison: `=`, `/=`, `<`, `<=`, `>` or `>=`."
  base: BinOp
BoxExpr:
  doc: "`<>` instead of a value."
  base: Expr
CaseExprAlternative:
  doc: "`when Choices => Value` in a case expression."
  base: Expr
  fields:
    f_choices: AlternativesList
    f_expr: Expr
ConcatOp:
  doc: "A whole chain of `&` operations."
  base: Expr
  fields:
    f_first_operand: Expr
    f_other_operands: ConcatOperandList
ConcatOperand:
  doc: "One `&` and the operand after it."
  base: Expr
  fields:
    f_operator: Op
    f_operand: Expr
CondExpr:
  doc: "A conditional expression (RM 4.5.7)."
  base: Expr
  abstract: true
CaseExpr:
  doc: "`case X is when ... => Value`."
  base: CondExpr
  fields:
    f_expr: Expr
    f_cases: CaseExprAlternativeList
IfExpr:
  doc: "`if Condition then Value else Other`."
  base: CondExpr
  fields:
    f_cond_expr: Expr
    f_then_expr: Expr
    f_alternatives: ElsifExprPartList
    f_else_expr: Expr?
ContractCases:
  doc: "The value of a `Contract_Cases` aspect."
  base: Expr
  fields:
    f_contract_cases: ContractCaseAssocList
ModifiesExpr:
  doc: "The parenthesized value of a `Modifies` aspect or pragma of SPARK."
  base: Expr
  fields:
    f_clauses: ModifiesClauseList
PatternBinding:
  doc: "`Pattern is Name` or `<Name>` in a choice of a case statement, a GNAT extension."
  base: Expr
  fields:
    f_expr: Expr?
    f_decl: PatternBindingDecl
DeclExpr:
  doc: "`declare ... begin Value` (RM 4.5.9)."
  base: Expr
  fields:
    f_decls: AdaNodeList
    f_expr: Expr
FormatStringLiteral:
  doc: "An interpolated string, a GNAT extension: `f\"a {X} b\"`."
  base: Expr
  fields:
    f_opening_chunk: FormatStringTokStart
    f_mid_exprs: FormatStringChunkList
    f_trailing_expr: FormatStringChunk?
MembershipExpr:
  doc: "`X in Choices` or `X not in Choices` (RM 4.5.2)."
  base: Expr
  fields:
    f_expr: Expr
    f_op: Op
    f_membership_exprs: ExprAlternativesList
Name:
  doc: "Any name or literal (RM 4.1)."
  base: Expr
  abstract: true
AttributeRef:
  doc: "`Prefix'Attribute`, with the arguments that belong to the attribute (RM 4.1.4)."
  base: Name
  fields:
    f_prefix: Name
    f_attribute: Identifier
    f_args: AssocList
CallExpr:
  doc: "`Name (...)`: a call, an indexed component, a slice or a type conversion."
  base: Name
  fields:
    f_name: Name
    f_suffix: AdaNode
DefiningName:
  doc: "The defining occurrence of a name, in its declaration."
  base: Name
  fields:
    f_name: Name
SyntheticDefiningName:
  doc: "The defining name of an implicitly declared entity."
  base: DefiningName
  synthetic: true
DiscreteSubtypeName:
  doc: "A subtype indication where a name is expected, as in a choice."
  base: Name
  fields:
    f_subtype: DiscreteSubtypeIndication
DottedName:
  doc: "`Prefix.Selector` (RM 4.1.3)."
  base: Name
  fields:
    f_prefix: Name
    f_suffix: BaseId
ArraySubcomponentChoiceName:
  doc: "An indexed choice of a deep delta aggregate, a GNAT extension."
  base: Name
  fields:
    f_name: Name?
    f_suffix: AdaNode
EndName:
  doc: "The name repeated after `end`."
  base: Name
  fields:
    f_name: Name
ExplicitDeref:
  doc: "`Prefix.all` (RM 4.1)."
  base: Name
  fields:
    f_prefix: Name
QualExpr:
  doc: "`T'(Value)` (RM 4.7)."
  base: Name
  fields:
    f_prefix: Name
    f_suffix: Expr
ReduceAttributeRef:
  doc: "`Prefix'Reduce (Reducer, Initial)` (RM 4.5.10)."
  base: Name
  fields:
    f_prefix: AdaNode
    f_attribute: Identifier
    f_args: AssocList
SingleTokNode:
  doc: "A name or literal that is one token."
  base: Name
  abstract: true
  token: true
BaseId:
  doc: "A token that can denote a declaration: an identifier, an operator, a character or a string."
  base: SingleTokNode
  abstract: true
  token: true
CharLiteral:
  doc: "A character literal (RM 2.5)."
  base: BaseId
  token: true
  dump: "Chr"
Identifier:
  doc: "An identifier (RM 2.3)."
  base: BaseId
  token: true
  dump: "Id"
Op:
  doc: "An operator (RM 4.5)."
  base: BaseId
  abstract: true
  token: true
  variants:
    OpAnd: "`and`."
    OpOr: "`or`."
    OpOrElse: "`or else`."
    OpAndThen: "`and then`."
    OpXor: "`xor`."
    OpIn: "`in`."
    OpNotIn: "`not in`."
    OpAbs: "`abs`."
    OpNot: "`not`."
    OpPow: "`**`."
    OpMult: "`*`."
    OpDiv: "`/`."
    OpMod: "`mod`."
    OpRem: "`rem`."
    OpPlus: "`+`."
    OpMinus: "`-`."
    OpConcat: "`&`."
    OpEq: "`=`."
    OpNeq: "`/=`."
    OpLt: "`<`."
    OpLte: "`<=`."
    OpGt: "`>`."
    OpGte: "`>=`."
    OpDoubleDot: "`..`."
StringLiteral:
  doc: "A string literal or an operator symbol (RM 2.6)."
  base: BaseId
  token: true
  dump: "Str"
NullLiteral:
  doc: "The literal `null`."
  base: SingleTokNode
  token: true
  dump: "Null"
NumLiteral:
  doc: "A numeric literal (RM 2.4)."
  base: SingleTokNode
  abstract: true
  token: true
  dump: "Num"
IntLiteral:
  doc: "An integer literal, decimal or based."
  base: NumLiteral
  token: true
  dump: "Int"
RealLiteral:
  doc: "A real literal, decimal or based."
  base: NumLiteral
  token: true
  dump: "Real"
SyntheticIdentifier:
  doc: "An identifier that has no source text."
  base: Name
  synthetic: true
TargetName:
  doc: "`@` in an assignment (RM 5.2.1)."
  base: Name
UpdateAttributeRef:
  doc: "`Prefix'Update (...)`, a GNAT attribute."
  base: Name
  fields:
    f_prefix: Name
    f_attribute: Identifier
    f_values: BaseAggregate
ParenExpr:
  doc: "An expression in parentheses."
  base: Expr
  fields:
    f_expr: Expr
QuantifiedExpr:
  doc: "`for all X of A => Predicate` (RM 4.5.8)."
  base: Expr
  fields:
    f_quantifier: Quantifier
    f_loop_spec: ForLoopSpec
    f_expr: Expr
RaiseExpr:
  doc: "`raise E with Message` as an expression (RM 11.3)."
  base: Expr
  fields:
    f_exception_name: Name?
    f_error_message: Expr?
UnOp:
  doc: "A unary operation."
  base: Expr
  fields:
    f_op: Op
    f_expr: Expr
ForLoopIterFilter:
  doc: "`when Condition` after an iterator (RM 5.5)."
  base: AdaNode
  fields:
    f_expr: Expr
FormatStringChunk:
  doc: "An expression in an interpolated string, and the text after it."
  base: AdaNode
  fields:
    f_expr: Expr
    f_string_tok: FormatStringTokNode
FormatStringTokNode:
  doc: "A chunk of literal text in an interpolated string."
  base: AdaNode
  abstract: true
  token: true
FormatStringTokEnd:
  doc: "The text after the last expression of an interpolated string."
  base: FormatStringTokNode
  token: true
FormatStringTokMid:
  doc: "The text between two expressions of an interpolated string."
  base: FormatStringTokNode
  token: true
FormatStringTokStart:
  doc: "The text before the first expression of an interpolated string."
  base: FormatStringTokNode
  token: true
FormatStringTokString:
  doc: "The text of an interpolated string that has no expression."
  base: FormatStringTokStart
  token: true
HandledStmts:
  doc: "Statements with their exception handlers (RM 11.2)."
  base: AdaNode
  fields:
    f_stmts: StmtList
    f_exceptions: AdaNodeList
    f_finally_part: FinallyPart?
InterfaceKind:
  doc: "The reserved word before `interface` (RM 3.9.4)."
  base: AdaNode
  abstract: true
  variants:
    InterfaceKindLimited: "`limited interface`."
    InterfaceKindTask: "`task interface`."
    InterfaceKindProtected: "`protected interface`."
    InterfaceKindSynchronized: "`synchronized interface`."
IterType:
  doc: "Whether a for loop uses `in` or `of`."
  base: AdaNode
  abstract: true
  variants:
    IterTypeIn: "`for X in ...`."
    IterTypeOf: "`for X of ...`."
LibraryItem:
  doc: "The declaration or body of a library unit, and whether it is private."
  base: AdaNode
  fields:
    f_has_private: PrivateNode
    f_item: BasicDecl
LimitedNode:
  doc: "Whether `limited` is present."
  base: AdaNode
  abstract: true
  variants:
    LimitedAbsent: "`limited` is absent."
    LimitedPresent: "`limited` is present."
LoopSpec:
  doc: "An iteration scheme (RM 5.5)."
  base: AdaNode
  abstract: true
ForLoopSpec:
  doc: "`X in reverse 1 .. 9` or `X of Container`."
  base: LoopSpec
  fields:
    f_var_decl: ForLoopVarDecl
    f_loop_type: IterType
    f_has_reverse: ReverseNode
    f_iter_expr: AdaNode
    f_iter_filter: ForLoopIterFilter?
ProceduralLoopSpec:
  doc: "`(Key, Value) of Iterate (<>)` (RM 5.5.3). Each parameter is a `ForLoopVarDecl` or a `ParamSpec`."
  base: LoopSpec
  fields:
    f_params: AdaNodeList
    f_iter_expr: Name
    f_iter_filter: ForLoopIterFilter?
WhileLoopSpec:
  doc: "`while Condition`."
  base: LoopSpec
  fields:
    f_expr: Expr
Mode:
  doc: "The mode of a parameter or a formal object (RM 6.1)."
  base: AdaNode
  abstract: true
  variants:
    ModeIn: "`in`."
    ModeOut: "`out`."
    ModeInOut: "`in out`."
    ModeDefault: "No explicit mode."
MultiAbstractStateDecl:
  doc: "Several SPARK abstract states in parentheses."
  base: AdaNode
  fields:
    f_decls: AbstractStateDeclList
NotNull:
  doc: "Whether `not null` is present."
  base: AdaNode
  abstract: true
  variants:
    NotNullAbsent: "`not null` is absent."
    NotNullPresent: "`not null` is present."
NullComponentDecl:
  doc: "`null;` in a component list."
  base: AdaNode
OthersDesignator:
  doc: "The choice `others`."
  base: AdaNode
OverridingNode:
  doc: "An overriding indicator (RM 8.3.1)."
  base: AdaNode
  abstract: true
  variants:
    OverridingOverriding: "`overriding`."
    OverridingNotOverriding: "`not overriding`."
    OverridingUnspecified: "No overriding indicator."
Params:
  doc: "A formal part: parameter specifications in parentheses."
  base: AdaNode
  fields:
    f_params: ParamSpecList
ParenAbstractStateDecl:
  doc: "One SPARK abstract state in parentheses."
  base: AdaNode
  fields:
    f_decl: AdaNode
PpDirective:
  doc: "A preprocessor directive."
  base: AdaNode
  abstract: true
PpElseDirective:
  doc: "`#else`."
  base: PpDirective
PpElsifDirective:
  doc: "`#elsif Condition then`."
  base: PpDirective
  fields:
    f_expr: Expr
    f_then_kw: PpThenKw?
PpEndIfDirective:
  doc: "`#end if;`."
  base: PpDirective
PpIfDirective:
  doc: "`#if Condition then`."
  base: PpDirective
  fields:
    f_expr: Expr
    f_then_kw: PpThenKw?
PpThenKw:
  doc: "The optional `then` of a preprocessor directive."
  base: AdaNode
PragmaNode:
  doc: "A pragma (RM 2.8)."
  base: AdaNode
  fields:
    f_id: Identifier
    f_args: BaseAssocList
PrivateNode:
  doc: "Whether `private` is present."
  base: AdaNode
  abstract: true
  variants:
    PrivateAbsent: "`private` is absent."
    PrivatePresent: "`private` is present."
ProtectedDef:
  doc: "The operations and components of a protected unit (RM 9.4)."
  base: AdaNode
  fields:
    f_public_part: PublicPart
    f_private_part: PrivatePart?
    f_end_name: EndName?
ProtectedNode:
  doc: "Whether `protected` is present."
  base: AdaNode
  abstract: true
  variants:
    ProtectedAbsent: "`protected` is absent."
    ProtectedPresent: "`protected` is present."
Quantifier:
  doc: "The reserved word after `for` in a quantified expression."
  base: AdaNode
  abstract: true
  variants:
    QuantifierAll: "`for all`."
    QuantifierSome: "`for some`."
RangeSpec:
  doc: "`range` and the range after it."
  base: AdaNode
  fields:
    f_range: Expr
RenamingClause:
  doc: "`renames Name`."
  base: AdaNode
  fields:
    f_renamed_object: Name
SyntheticRenamingClause:
  doc: "An implicit renaming, such as that of a formal by its actual."
  base: RenamingClause
  synthetic: true
ReverseNode:
  doc: "Whether `reverse` is present."
  base: AdaNode
  abstract: true
  variants:
    ReverseAbsent: "`reverse` is absent."
    ReversePresent: "`reverse` is present."
SelectWhenPart:
  doc: "One alternative of a select statement, with its guard."
  base: AdaNode
  fields:
    f_cond_expr: Expr?
    f_stmts: StmtList
SelectWhenPartWithPragmas:
  doc: "An alternative of a select statement with pragmas before its guard (RM 2.8)."
  base: SelectWhenPart
  fields:
    f_pragmas: PragmaNodeList
    f_cond_expr: Expr?
    f_stmts: StmtList
Stmt:
  doc: "Any statement (RM 5.1)."
  base: AdaNode
  abstract: true
CompositeStmt:
  doc: "A statement that can contain other statements."
  base: Stmt
  abstract: true
AcceptStmt:
  doc: "An accept statement (RM 9.5.2)."
  base: CompositeStmt
  fields:
    f_body_decl: AcceptStmtBody
    f_entry_index_expr: Expr?
    f_params: EntryCompletionFormalParams
AcceptStmtWithStmts:
  doc: "An accept statement with `do ... end`."
  base: AcceptStmt
  fields:
    f_stmts: HandledStmts
    f_end_name: EndName?
BaseLoopStmt:
  doc: "Any loop (RM 5.5)."
  base: CompositeStmt
  abstract: true
  fields:
    f_spec: LoopSpec?
    f_stmts: StmtList
    f_end_name: EndName?
ForLoopStmt:
  doc: "A for loop."
  base: BaseLoopStmt
ParallelLoopStmt:
  doc: "`parallel (Chunks) for ... loop` (RM 5.5). The chunk specification is an `Expr` or a `ForLoopSpec`."
  base: ForLoopStmt
  fields:
    f_chunk_spec: AdaNode?
    f_aspects: AspectSpec?
    f_spec: LoopSpec?
    f_stmts: StmtList
    f_end_name: EndName?
ProceduralLoopStmt:
  doc: "A loop with a procedural iterator (RM 5.5.3)."
  base: BaseLoopStmt
LoopStmt:
  doc: "A loop without an iteration scheme."
  base: BaseLoopStmt
WhileLoopStmt:
  doc: "A while loop."
  base: BaseLoopStmt
BlockStmt:
  doc: "A block statement (RM 5.6)."
  base: CompositeStmt
  abstract: true
BeginBlock:
  doc: "A block without declarations."
  base: BlockStmt
  fields:
    f_stmts: HandledStmts
    f_end_name: EndName?
DeclBlock:
  doc: "A block that starts with `declare`."
  base: BlockStmt
  fields:
    f_decls: DeclarativePart
    f_stmts: HandledStmts
    f_end_name: EndName?
CaseStmt:
  doc: "A case statement (RM 5.4)."
  base: CompositeStmt
  fields:
    f_expr: Expr
    f_pragmas: PragmaNodeList
    f_alternatives: CaseStmtAlternativeList
ConditionalStmt:
  doc: "A return, goto or raise statement followed by `when Condition`, a GNAT extension."
  base: CompositeStmt
  fields:
    f_stmt: SimpleStmt
    f_cond_expr: Expr
ParallelBlock:
  doc: "`parallel do ... and ... end do;` (RM 5.6.1). Each branch is a `StmtList`."
  base: CompositeStmt
  fields:
    f_chunk_spec: AdaNode?
    f_aspects: AspectSpec?
    f_branches: AdaNodeList
ExtendedReturnStmt:
  doc: "`return R : T do ... end return;` (RM 6.5)."
  base: CompositeStmt
  fields:
    f_decl: ExtendedReturnStmtObjectDecl
    f_stmts: HandledStmts?
IfStmt:
  doc: "An if statement (RM 5.3)."
  base: CompositeStmt
  fields:
    f_cond_expr: Expr
    f_then_stmts: StmtList
    f_alternatives: ElsifStmtPartList
    f_else_part: ElsePart?
NamedStmt:
  doc: "A loop or block with its name: `Outer : loop ...`."
  base: CompositeStmt
  fields:
    f_decl: NamedStmtDecl
    f_stmt: CompositeStmt
SelectStmt:
  doc: "Any select statement (RM 9.7)."
  base: CompositeStmt
  fields:
    f_guards: SelectWhenPartList
    f_else_part: ElsePart?
    f_then_abort_part: ThenAbortPart?
ErrorStmt:
  doc: "Text that could not be parsed as a statement."
  base: Stmt
SimpleStmt:
  doc: "A statement that contains no other statement."
  base: Stmt
  abstract: true
AbortStmt:
  doc: "`abort T;` (RM 9.8)."
  base: SimpleStmt
  fields:
    f_names: NameList
AssignStmt:
  doc: "`X := Value;` (RM 5.2)."
  base: SimpleStmt
  fields:
    f_dest: Name
    f_expr: Expr
CallStmt:
  doc: "A procedure or entry call (RM 6.4)."
  base: SimpleStmt
  fields:
    f_call: Name
DelayStmt:
  doc: "`delay D;` or `delay until T;` (RM 9.6)."
  base: SimpleStmt
  fields:
    f_has_until: UntilNode
    f_expr: Expr
ExitStmt:
  doc: "`exit Loop_Name when Condition;` (RM 5.7)."
  base: SimpleStmt
  fields:
    f_loop_name: Name?
    f_cond_expr: Expr?
ContinueStmt:
  doc: "`continue Loop_Name when Condition;`, a GNAT extension. `continue;` alone is parsed as a `CallStmt`."
  base: SimpleStmt
  fields:
    f_loop_name: Name?
    f_cond_expr: Expr?
GotoStmt:
  doc: "`goto Label;` (RM 5.8)."
  base: SimpleStmt
  fields:
    f_label_name: Name
Label:
  doc: "`<<Name>>` (RM 5.1)."
  base: SimpleStmt
  fields:
    f_decl: LabelDecl
NullStmt:
  doc: "`null;`."
  base: SimpleStmt
RaiseStmt:
  doc: "`raise E with Message;` (RM 11.3)."
  base: SimpleStmt
  fields:
    f_exception_name: Name?
    f_error_message: Expr?
RequeueStmt:
  doc: "`requeue E with abort;` (RM 9.5.4)."
  base: SimpleStmt
  fields:
    f_call_name: Name
    f_has_abort: AbortNode
ReturnStmt:
  doc: "`return Value;` (RM 6.5)."
  base: SimpleStmt
  fields:
    f_return_expr: Expr?
SimpleDeclStmt:
  doc: "An object declaration or a use clause among statements, a GNAT extension."
  base: SimpleStmt
  fields:
    f_decl: AdaNode
TerminateAlternative:
  doc: "`terminate;` in a select statement (RM 9.7.1)."
  base: SimpleStmt
SubpKind:
  doc: "Whether a subprogram is a procedure or a function."
  base: AdaNode
  abstract: true
  variants:
    SubpKindProcedure: "`procedure`."
    SubpKindFunction: "`function`."
Subunit:
  doc: "`separate (Parent)` and a body (RM 10.1.3)."
  base: AdaNode
  fields:
    f_name: Name
    f_body: BodyNode
SynchronizedNode:
  doc: "Whether `synchronized` is present."
  base: AdaNode
  abstract: true
  variants:
    SynchronizedAbsent: "`synchronized` is absent."
    SynchronizedPresent: "`synchronized` is present."
TaggedNode:
  doc: "Whether `tagged` is present."
  base: AdaNode
  abstract: true
  variants:
    TaggedAbsent: "`tagged` is absent."
    TaggedPresent: "`tagged` is present."
TaskDef:
  doc: "The interfaces and entries of a task (RM 9.1)."
  base: AdaNode
  fields:
    f_interfaces: ParentList
    f_public_part: PublicPart
    f_private_part: PrivatePart?
    f_end_name: EndName?
TypeAttributesRepository:
  doc: "The owner of a type's attribute subprograms."
  base: AdaNode
  synthetic: true
TypeDef:
  doc: "A type definition: the part of a type declaration after `is` (RM 3.2.1)."
  base: AdaNode
  abstract: true
AccessDef:
  doc: "An access type definition (RM 3.10)."
  base: TypeDef
  abstract: true
  fields:
    f_has_not_null: NotNull?
AccessToSubpDef:
  doc: "`access procedure ...` or `access function ...`."
  base: AccessDef
  fields:
    f_has_protected: ProtectedNode
    f_subp_spec: SubpSpec
BaseTypeAccessDef:
  doc: "The definition of an access-to-object type."
  base: AccessDef
  abstract: true
AnonymousTypeAccessDef:
  doc: "The definition of an implicitly declared access type."
  base: BaseTypeAccessDef
  synthetic: true
  fields:
    f_type_decl: BaseTypeDecl
TypeAccessDef:
  doc: "`access all T`, `access constant T` or `access T`."
  base: BaseTypeAccessDef
  fields:
    f_has_all: AllNode
    f_has_constant: ConstantNode
    f_subtype_indication: SubtypeIndication
ArrayTypeDef:
  doc: "`array (...) of T` (RM 3.6)."
  base: TypeDef
  fields:
    f_indices: ArrayIndices
    f_component_type: ComponentDef
DerivedTypeDef:
  doc: "`new Parent`, with its interfaces and its extension (RM 3.4)."
  base: TypeDef
  fields:
    f_has_abstract: AbstractNode
    f_has_limited: LimitedNode
    f_has_synchronized: SynchronizedNode
    f_subtype_indication: SubtypeIndication
    f_interfaces: ParentList
    f_record_extension: BaseRecordDef?
    f_has_with_private: WithPrivate
EnumTypeDef:
  doc: "`(Red, Green, Blue)` (RM 3.5.1)."
  base: TypeDef
  fields:
    f_enum_literals: EnumLiteralDeclList
FormalDiscreteTypeDef:
  doc: "`(<>)` as a generic formal type (RM 12.5.2)."
  base: TypeDef
InterfaceTypeDef:
  doc: "`interface`, with its kind and its parents (RM 3.9.4)."
  base: TypeDef
  fields:
    f_interface_kind: InterfaceKind?
    f_interfaces: ParentList
ModIntTypeDef:
  doc: "`mod 256` (RM 3.5.4)."
  base: TypeDef
  fields:
    f_expr: Expr
PrivateTypeDef:
  doc: "`private`, optionally abstract, tagged or limited (RM 7.3)."
  base: TypeDef
  fields:
    f_has_abstract: AbstractNode
    f_has_tagged: TaggedNode
    f_has_limited: LimitedNode
RealTypeDef:
  doc: "A floating or fixed point definition (RM 3.5.6)."
  base: TypeDef
  abstract: true
DecimalFixedPointDef:
  doc: "`delta 0.01 digits 9` (RM 3.5.9)."
  base: RealTypeDef
  fields:
    f_delta: Expr
    f_digits: Expr
    f_range: RangeSpec?
FloatingPointDef:
  doc: "`digits 6` (RM 3.5.7)."
  base: RealTypeDef
  fields:
    f_num_digits: Expr
    f_range: RangeSpec?
OrdinaryFixedPointDef:
  doc: "`delta 0.125 range 0.0 .. 9.0` (RM 3.5.9)."
  base: RealTypeDef
  fields:
    f_delta: Expr
    f_range: RangeSpec?
RecordTypeDef:
  doc: "A record definition, optionally abstract, tagged or limited (RM 3.8)."
  base: TypeDef
  fields:
    f_has_abstract: AbstractNode
    f_has_tagged: TaggedNode
    f_has_limited: LimitedNode
    f_record_def: BaseRecordDef
SignedIntTypeDef:
  doc: "`range 1 .. 9` (RM 3.5.4)."
  base: TypeDef
  fields:
    f_range: RangeSpec
TypeExpr:
  doc: "The part of a declaration that specifies a type: a subtype indication or an anonymous type."
  base: AdaNode
  abstract: true
AnonymousType:
  doc: "An access or array definition instead of a subtype."
  base: TypeExpr
  fields:
    f_type_decl: AnonymousTypeDecl
EnumLitSynthTypeExpr:
  doc: "The result type of an enumeration literal, represented as a function."
  base: TypeExpr
  synthetic: true
SubtypeIndication:
  doc: "A subtype mark, with its null exclusion and constraint (RM 3.2.2)."
  base: TypeExpr
  fields:
    f_has_not_null: NotNull
    f_name: Name
    f_constraint: Constraint?
ConstrainedSubtypeIndication:
  doc: "A subtype indication where a constraint is required."
  base: SubtypeIndication
DiscreteSubtypeIndication:
  doc: "A subtype indication used as a discrete range: `Integer range 1 .. 9`."
  base: SubtypeIndication
SyntheticTypeExpr:
  doc: "The type of a parameter or result of a predefined subprogram."
  base: TypeExpr
  synthetic: true
UnconstrainedArrayIndex:
  doc: "`Positive range <>`, or with GNAT's fixed lower bound `Positive range 1 .. <>`."
  base: AdaNode
  fields:
    f_subtype_name: Name
    f_lower_bound: Expr?
UntilNode:
  doc: "Whether a delay statement has `until`."
  base: AdaNode
  abstract: true
  variants:
    UntilAbsent: "`until` is absent."
    UntilPresent: "`until` is present."
UseClause:
  doc: "A use clause (RM 8.4)."
  base: AdaNode
  abstract: true
UsePackageClause:
  doc: "`use P, Q;`."
  base: UseClause
  fields:
    f_packages: NameList
UseTypeClause:
  doc: "`use type T;` or `use all type T;`."
  base: UseClause
  fields:
    f_has_all: AllNode
    f_types: NameList
ValueSequence:
  doc: "`[for X of A => F (X)]` as the prefix of a reduction (RM 4.5.10)."
  base: AdaNode
  fields:
    f_iter_assoc: IteratedAssoc
ParallelValueSequence:
  doc: "`[parallel (Chunks) for X of A => F (X)]`. The chunk specification is an `Expr` or a `ForLoopSpec`."
  base: ValueSequence
  fields:
    f_chunk_spec: AdaNode?
    f_aspects: AspectSpec?
    f_iter_assoc: IteratedAssoc
Variant:
  doc: "`when Choices => Components` in a variant part."
  base: AdaNode
  fields:
    f_choices: AlternativesList
    f_components: ComponentList
VariantPart:
  doc: "`case Discriminant is ... end case;` in a record (RM 3.8.1)."
  base: AdaNode
  fields:
    f_discr_name: Identifier
    f_variant: VariantList
VariantPartWithPragmas:
  doc: "A variant part with pragmas before its first variant, or after `end case;` (RM 2.8)."
  base: VariantPart
  fields:
    f_discr_name: Identifier
    f_pragmas: PragmaNodeList
    f_variant: VariantList
    f_trailing_pragmas: PragmaNodeList
WithClause:
  doc: "A with clause, optionally limited or private (RM 10.1.2)."
  base: AdaNode
  fields:
    f_has_limited: LimitedNode
    f_has_private: PrivateNode
    f_packages: NameList
WithPrivate:
  doc: "Whether a derived type has `with private`."
  base: AdaNode
  abstract: true
  variants:
    WithPrivateAbsent: "`with private` is absent."
    WithPrivatePresent: "`with private` is present."
