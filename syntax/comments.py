"""The comments attached to a node. AdaNode.leading_comments and AdaNode.trailing_comment document the rules."""

from adalyze.syntax.token import Token


def _count_line_ends(whitespace: str) -> int:
    return whitespace.replace("\r\n", "\n").replace("\r", "\n").count("\n")


def _skip_preceding_whitespace(token: Token) -> tuple[int, Token | None]:
    """Return the number of line ends in the whitespace before `token`, and the token before that whitespace."""
    line_end_count = 0
    previous = token.previous
    while previous is not None and previous.kind == "Whitespace":
        line_end_count += _count_line_ends(previous.text)
        previous = previous.previous
    return line_end_count, previous


def find_leading_comments(first_token: Token) -> list[Token]:
    comments: list[Token] = []
    line_end_count, previous = _skip_preceding_whitespace(first_token)
    while line_end_count == 1 and previous is not None and previous.kind == "Comment":
        comment = previous
        line_end_count, previous = _skip_preceding_whitespace(comment)
        if line_end_count or previous is None:
            comments.append(comment)
    return comments[::-1]


def find_trailing_comment(last_token: Token) -> Token | None:
    token = last_token.next
    while token is not None and (
        token.kind in ("Comma", "Semicolon") or (token.kind == "Whitespace" and not _count_line_ends(token.text))
    ):
        token = token.next
    return token if token is not None and token.kind == "Comment" else None


def find_comment_block(start: Token, backwards: bool) -> list[Token]:
    """Return the comments adjacent to `start`, up to a blank line, in source order.

    If `backwards` is true, the search goes towards the start of the file and skips initial blank lines.
    """
    comments: list[Token] = []
    line_end_count = 0
    token = start.previous if backwards else start.next
    while token is not None and token.is_trivia:
        line_end_count += _count_line_ends(token.text)
        if line_end_count > 1 and (comments or not backwards):
            break
        if token.kind == "Comment":
            comments.append(token)
            line_end_count = 0
        token = token.previous if backwards else token.next
    return comments[::-1] if backwards else comments
