"""The verified fixes of single findings, as an editor requests them."""

from contexts import write_files

import adalyze
from adalyze.checks.fix_verification import collect_verified_findings

MAIN = """procedure Main (X, Y : in out Integer) is
begin
   X := X + 0;
   Y := Y * 1;
   Y := X + 0;
end Main;
"""
CONFIGURATION = """
    check:
      custom_rules:
        plus-zero: {pattern: $X + 0, message: needless addition, fix: $X}
        times-one: {pattern: $X * 1, message: needless product, fix: Missing ($X)}
"""


def test_only_selected_findings_are_returned_and_only_with_a_valid_fix(tmp_path):
    write_files(tmp_path, {"main.adb": MAIN, "adalyze.yaml": CONFIGURATION, "p.gpr": "project P is end P;"})
    unit = adalyze.open_project(tmp_path).get_from_file(tmp_path / "main.adb")
    assert all(finding.fix for finding in adalyze.check(unit, fixes=True))
    findings = collect_verified_findings(unit, lambda finding: finding.sloc_range.start.line < 5)
    assert [(finding.rule, finding.fix is not None) for finding in findings] == [
        ("plus-zero", True),
        ("times-one", False),
    ]
    assert unit.text == MAIN
