import pytest

from adalyze.syntax import node as node_module
from adalyze.syntax.field import NO_SUCH_FIELD
from adalyze.syntax.kinds import CLASS_NAMES, NodeKind

KINDS_OF_BROKEN_CODE = (NodeKind.NULL, NodeKind.ERROR_DECL, NodeKind.ERROR_STMT)


def read_field_strictly(node, field):
    """Code that expects nodes of several kinds calls `get_field`. An `f_` accessor claims that the field exists."""
    if field.distances[node.code] == NO_SUCH_FIELD and node.kind not in KINDS_OF_BROKEN_CODE:
        pytest.fail(f"{CLASS_NAMES[node.code]} has no field {field.name}")
    return node.get_field(field)


if node_module.__file__.endswith(".py"):
    node_module.Node.read_field = read_field_strictly


@pytest.fixture(autouse=True)
def isolate_cache_directory(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
