import pytest


@pytest.fixture(autouse=True)
def isolated_environment(monkeypatch, tmp_path_factory):
    """Isolate each test from the host's project search path, external values and Alire cache."""
    for name in (
        "GPR_PROJECT_PATH",
        "GPR_PROJECT_PATH_FILE",
        "ADA_PROJECT_PATH",
        "ADA_INCLUDE_PATH",
        "ADAFLAGS",
        "OS",
        "MODE",
    ):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("ALIRE_SETTINGS_DIR", str(tmp_path_factory.getbasetemp() / "no-alire"))
