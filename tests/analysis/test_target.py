import pytest

from adalyze.analysis.target import InvalidInput, TargetInformation


def test_missing_and_empty_target_files_are_invalid_input(tmp_path):
    path = tmp_path / "target.txt"
    with pytest.raises(InvalidInput, match="target.txt: No such file or directory"):
        TargetInformation(path)
    path.touch()
    with pytest.raises(InvalidInput, match="(?s)entry missing for Bits_BE.*target.txt"):
        TargetInformation(path)
