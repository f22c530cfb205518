"""The boxed comment with its name that precedes a body in GNAT's style."""

import adalyze as ada


def format_box(name: str) -> str:
    rule = "-" * (len(name) + 6)
    return f"{rule}\n-- {name} --\n{rule}\n\n"


def has_box(body: ada.AdaNode) -> bool:
    """Return whether a boxed comment with its name precedes `body`."""
    name = body.p_defining_name if isinstance(body, ada.SubpBody) else None
    comments, token = [], body.token_start.previous if name else None
    while token is not None and token.is_trivia:
        comments.append(token.text)
        token = token.previous
    return name is not None and "".join(format_box(name.text).split()) in "".join("".join(comments[::-1]).split())
