"""Helpers of the built-in refactorings: names, declarations and encodings."""

import os

import adalyze as ada

_CHECK_EXCEPTIONS = ("constraint_error", "numeric_error", "program_error", "storage_error", "assertion_error")


def create_refusal(node: ada.AdaNode, message: str) -> ada.RefactoringError:
    return ada.RefactoringError([ada.create_reason(node, message)])


def find_enclosing_nodes(unit: ada.AnalysisUnit, sloc: ada.Sloc) -> list[ada.AdaNode]:
    """Return the nodes of `unit` that contain `sloc`, innermost first."""
    node = unit.root.lookup(sloc) if unit.root else None
    return node.parent_chain if node else []


def find_declaration(name: ada.AdaNode) -> ada.DefiningName | None:
    """Return the defining name that `name` denotes, or None if it is in no source or resolution fails."""
    try:
        declaration = name.p_xref()
    except ada.PropertyError:
        return None
    return None if declaration is None or declaration.is_synthetic else declaration


def get_complete_name(name: ada.AdaNode) -> ada.AdaNode:
    """Return `P.X` if `name` is its suffix `X`, else `name`."""
    parent = name.parent
    return parent if isinstance(parent, ada.DottedName) and parent.f_suffix == name else name


def is_direct_name(name: ada.AdaNode) -> bool:
    """Return whether `name` is not a selector."""
    parent = name.parent
    return not (isinstance(parent, ada.DottedName) and parent.f_suffix == name)


def get_simple_name(name: ada.DefiningName) -> ada.AdaNode:
    return name.f_name.f_suffix if isinstance(name.f_name, ada.DottedName) else name.f_name


def can_encode(unit: ada.AnalysisUnit, text: str) -> bool:
    """Return whether the encoding of `unit` can represent every character of `text`."""
    try:
        unit.encode(text)
    except UnicodeEncodeError:
        return False
    return True


def is_body_missing(decl: ada.AdaNode) -> bool:
    """Return whether the body of the subprogram or stub `decl` is not in the sources, e.g. is in another scenario."""
    if isinstance(decl, ada.BodyStub):
        return decl.p_next_part_for_decl() is None
    is_declaration = isinstance(decl, ada.SubpDecl | ada.GenericSubpDecl)
    return is_declaration and not (spec := decl.cast(ada.BasicDecl)).p_is_imported and not spec.p_next_part_for_decl()


def find_missing_body(unit: ada.CompilationUnit) -> ada.AdaNode | None:
    """Return a declaration or stub whose body is in a missing file to which the clauses of `unit` would apply."""
    item = unit.p_decl
    is_spec = item is not None and not isinstance(item, ada.BodyNode) and item.p_next_part_for_decl() is None
    declaration_classes = (ada.SubpDecl, ada.GenericSubpDecl) if is_spec else (ada.BodyStub,)
    return next(filter(is_body_missing, unit.findall(declaration_classes)), None)


def find_check_handler(item: ada.AdaNode) -> ada.AdaNode | None:
    """Return a handler in the file of `item` that suggests that a failed check in `item` is intended.

    That is one for a predefined exception or, around `item`, for any exception.
    """
    ancestors = item.parent_chain
    if not any(isinstance(node, ada.BaseSubpBody | ada.TaskBody | ada.HandledStmts) for node in ancestors):
        return None
    for handler in ancestors[-1].findall(ada.ExceptionHandler):
        choices = handler.f_handled_exceptions
        if any(name.text.lower() in _CHECK_EXCEPTIONS for name in choices.findall(ada.Identifier)) or (
            choices.find(ada.OthersDesignator) and handler.parent_chain[2] in ancestors
        ):
            return handler
    return None


def has_comments(item: ada.AdaNode) -> bool:
    """Return whether a comment is inside `item`, directly above or below it, or at the end of its last line."""
    last_line = item.sloc_range.end.line
    token = item.token_end.next
    while token is not None and token.sloc_range.start.line <= last_line + (token.kind == "Comment"):
        if token.kind == "Comment":
            return True
        token = token.next
    return bool(item.leading_comments) or any(token.kind == "Comment" for token in item.tokens)


def compute_body_filename(root: ada.CompilationUnit) -> str:
    """Return the path of a new body next to the specification `root`. Raises RefactoringError."""
    name = ".".join(root.p_syntactic_fully_qualified_name)
    filename = root.unit.context.unit_provider.expected_file(name, ada.AnalysisUnitKind.unit_body)
    if filename is None:
        stem, suffix = os.path.splitext(root.unit.filename)
        if suffix != ".ads":
            raise create_refusal(root, f"the naming scheme has no file name for the body of {name}")
        return f"{stem}.adb"
    return os.path.join(os.path.dirname(root.unit.filename), os.path.basename(filename))
