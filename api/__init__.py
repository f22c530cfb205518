"""Ada analysis for Python: syntax trees, name resolution and refactoring, with Libadalang's API.

Start with `open_project` or `AnalysisContext`.
"""

# Every program needs the context and the node classes. Each other module is imported when one of its names is used.
from adalyze.analysis.context import AnalysisContext as AnalysisContext
from adalyze.rewriting.legality import install_error_finder as _install_error_finder
from adalyze.syntax.nodes import *  # noqa: F403
lazy from adalyze.analysis.events import EventHandler as EventHandler
lazy from adalyze.analysis.flow.kinds import EdgeKind as EdgeKind, EffectKind as EffectKind, StepKind as StepKind
lazy from adalyze.analysis.flow.public_effects import (
    EffectSummary as EffectSummary,
    SideEffect as SideEffect,
    summarize_effects as summarize_effects,
)
lazy from adalyze.analysis.flow.public_graph import (
    ControlFlowGraph as ControlFlowGraph,
    FlowEdge as FlowEdge,
    FlowStep as FlowStep,
    StatementRangeFlow as StatementRangeFlow,
)
lazy from adalyze.analysis.graph.binding_graph import BindingGraph as BindingGraph
lazy from adalyze.analysis.graph.definitions import (
    Call as Call,
    Definition as Definition,
    Location as Location,
    Reference as Reference,
)
lazy from adalyze.analysis.graph.dependencies import UnitGraph as UnitGraph
lazy from adalyze.analysis.graph.kinds import (
    CallKind as CallKind,
    Namespace as Namespace,
    ReferenceKind as ReferenceKind,
)
lazy from adalyze.analysis.index.project_index import (
    IndexedCall as IndexedCall,
    IndexedDeclaration as IndexedDeclaration,
    IndexedReference as IndexedReference,
    ProjectIndex as ProjectIndex,
)
lazy from adalyze.analysis.records import (
    Aspect as Aspect,
    CompletionItem as CompletionItem,
    DiscreteRange as DiscreteRange,
    DiscriminantValues as DiscriminantValues,
    DocAnnotation as DocAnnotation,
    EvalDiscreteRange as EvalDiscreteRange,
    ParamActual as ParamActual,
    RefdDecl as RefdDecl,
    RefResult as RefResult,
    Shape as Shape,
    SolverDiagnostic as SolverDiagnostic,
    Substitution as Substitution,
)
lazy from adalyze.analysis.target import InvalidInput as InvalidInput, TargetInformation as TargetInformation
lazy from adalyze.analysis.type_layout import (
    ComponentLayout as ComponentLayout,
    TypeLayout as TypeLayout,
    get_type_layout as get_type_layout,
)
lazy from adalyze.analysis.unit import AnalysisUnit as AnalysisUnit
lazy from adalyze.app import App as App
lazy from adalyze.checks.autofix import fix_findings as fix_findings
lazy from adalyze.checks.baseline import Baseline as Baseline, BaselineError as BaselineError
lazy from adalyze.checks.findings import (
    Edit as Edit,
    Finding as Finding,
    Fix as Fix,
    Note as Note,
    Severity as Severity,
    Suggestion as Suggestion,
    SuggestionKind as SuggestionKind,
)
lazy from adalyze.checks.rule_files import load_rules as load_rules
lazy from adalyze.checks.rules import (
    Rule as Rule,
    RuleError as RuleError,
    RuleRun as RuleRun,
    Violation as Violation,
    rule as rule,
)
lazy from adalyze.checks.runner import check as check
lazy from adalyze.gpr_project import GPRProject as GPRProject
lazy from adalyze.lexer.errors import (
    AdalyzeError as AdalyzeError,
    FileReadError as FileReadError,
    InvalidProject as InvalidProject,
    InvalidUnitNameError as InvalidUnitNameError,
    NativeException as NativeException,
    PreconditionFailure as PreconditionFailure,
    ProjectError as ProjectError,
    PropertyError as PropertyError,
    StaleReference as StaleReference,
    StaleReferenceError as StaleReferenceError,
    UnknownCharset as UnknownCharset,
    UnsupportedViewError as UnsupportedViewError,
)
lazy from adalyze.lexer.positions import Diagnostic as Diagnostic, Sloc as Sloc, SlocRange as SlocRange
lazy from adalyze.opening import open_project as open_project, open_workspace as open_workspace
lazy from adalyze.providers.base import AnalysisUnitKind as AnalysisUnitKind, UnitProvider as UnitProvider
lazy from adalyze.providers.by_content import DirectoryPatternProvider as DirectoryPatternProvider
lazy from adalyze.providers.file_reader import FileReader as FileReader
lazy from adalyze.providers.gpr.project import ProjectFileProvider as ProjectFileProvider
lazy from adalyze.providers.gpr.switch_options import GPROptions as GPROptions, UsageError as UsageError
lazy from adalyze.providers.naming import NamingConventionProvider as NamingConventionProvider
lazy from adalyze.providers.project import SourceFilesMode as SourceFilesMode
lazy from adalyze.refactoring.assists.extract_subprogram import extract_subprogram as extract_subprogram
lazy from adalyze.refactoring.assists.extract_variable import extract_variable as extract_variable
lazy from adalyze.refactoring.assists.inline import inline as inline
lazy from adalyze.refactoring.assists.selections import select_nodes as select_nodes
lazy from adalyze.refactoring.assists.stub_body import stub_body as stub_body
lazy from adalyze.refactoring.cleanup.dead_code import remove_dead_code as remove_dead_code
lazy from adalyze.refactoring.cleanup.deletion import safe_delete as safe_delete
lazy from adalyze.refactoring.cleanup.moving import move_declaration as move_declaration
lazy from adalyze.refactoring.cleanup.with_order import sort_with_clauses as sort_with_clauses
lazy from adalyze.refactoring.fixes.clauses import (
    add_missing_withs as add_missing_withs,
    remove_unused_clauses as remove_unused_clauses,
)
lazy from adalyze.refactoring.fixes.expand_use import expand_use_clauses as expand_use_clauses
lazy from adalyze.refactoring.fixes.named_arguments import name_arguments as name_arguments
lazy from adalyze.refactoring.fixes.parameters import (
    add_parameter as add_parameter,
    remove_parameter as remove_parameter,
    reorder_parameters as reorder_parameters,
)
lazy from adalyze.refactoring.fixes.spelling import spell_as_declared as spell_as_declared
lazy from adalyze.refactoring.renaming.projects import create_project_contexts as create_project_contexts
lazy from adalyze.refactoring.renaming.rename import rename as rename
lazy from adalyze.rewriting.change import Change as Change
lazy from adalyze.rewriting.errors import (
    OnSkip as OnSkip,
    Reason as Reason,
    RefactoringError as RefactoringError,
    create_reason as create_reason,
    raise_if_reasons as raise_if_reasons,
)
lazy from adalyze.rewriting.layout import get_indentation_step as get_indentation_step
lazy from adalyze.rewriting.ownership import (
    ProjectSources as ProjectSources,
    iter_ownership_errors as iter_ownership_errors,
)
lazy from adalyze.rewriting.patterns.metavariables import PatternError as PatternError
lazy from adalyze.rewriting.patterns.replacing import replace as replace
lazy from adalyze.rewriting.patterns.searching import Match as Match, Pattern as Pattern, search as search
lazy from adalyze.rewriting.rewrite import Rewrite as Rewrite
lazy from adalyze.rewriting.scopes import (
    Scope as Scope,
    get_project_units as get_project_units,
    get_scope_roots as get_scope_roots,
)
lazy from adalyze.rewriting.text_edits import TextEdit as TextEdit
lazy from adalyze.rewriting.verification.bulk import create_verified_change as create_verified_change
lazy from adalyze.rewriting.verification.elaboration import ElaborationEffects as ElaborationEffects
lazy from adalyze.rewriting.verification.preview import ChangePreview as ChangePreview
lazy from adalyze.rewriting.verification.violations import Allowance as Allowance
lazy from adalyze.syntax.enums import (
    CallExprKind as CallExprKind,
    CommentStyle as CommentStyle,
    GrammarRule as GrammarRule,
    RefResultKind as RefResultKind,
    default_grammar_rule as default_grammar_rule,
)
lazy from adalyze.syntax.token import Token as Token

version = __version__ = "0.1.0"

_SUBPACKAGES = ("analysis", "lexer", "providers", "rewriting", "syntax")
globals()["__all__"] = sorted(name for name in globals() if not name.startswith("_") and name not in _SUBPACKAGES)


def _create_rewrite(self: AnalysisContext) -> Rewrite:
    """A new Rewrite, which collects edits to this context's units and combines them into one Change."""
    return Rewrite(self)


# Attached here, because analysis/ does not import rewriting/.
AnalysisContext.rewrite = _create_rewrite  # type: ignore[method-assign]
# The verifier of rewriting/ needs the errors of checks/, which is a higher layer.
_install_error_finder(lambda unit: check(unit, configured=False, disable=["warnings"]))
