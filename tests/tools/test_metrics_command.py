import json
import os
import re
from html.parser import HTMLParser

from commands import run_adalyze
from contexts import EXAMPLE, ROOT, write_files
from hypothesis import given, strategies as st

from adalyze.tools.cli.output import Location
from adalyze.tools.cli.report.page import Annotation, create_report
from adalyze.tools.cli.tables import Table

FILES = {
    "a.adb": "procedure A is begin null; end;\n",
    "b.adb": "--  <b>\nwith A;\nprocedure B is begin if True then A; end if; end;\n",
}


class ParsedPage(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text, self.ids, self.fragments = [], "", set(), set()
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)
        self.ids.update(value for name, value in attrs if name == "id")
        self.fragments.update(value.removeprefix("#") for name, value in attrs if name in ("href", "src"))

    def handle_data(self, data):
        self.text += data


def test_json_is_sorted_and_limited_but_totals_cover_all_files(tmp_path):
    write_files(tmp_path, FILES)
    data = json.loads(run_adalyze(tmp_path, "metrics", "--sort=cyclomatic", "--limit=1", "--format=json").stdout)
    assert [(body["name"], body["file"], body["line"], body["cyclomatic"]) for body in data["bodies"]] == [
        ("B", "b.adb", 3, 2)
    ]
    assert data["units"] == [{"name": "A", "file": "a.adb", "fan_in": 1, "fan_out": 0}]
    assert (data["totals"]["files"], data["totals"]["comment_lines"]) == (2, 1)


def test_syntax_error_is_reported(tmp_path):
    write_files(tmp_path, FILES | {"c.adb": "procedure C is begin if end;"})
    result = run_adalyze(tmp_path, "metrics")
    assert (result.exit_code, result.stderr[:8]) == (1, "c.adb:1:")


def test_report_links_only_to_its_own_elements(tmp_path):
    write_files(tmp_path, FILES)
    page = ParsedPage(run_adalyze(tmp_path, "metrics", "--format=html").stdout)
    assert "file-1-3" in page.fragments <= page.ids
    assert "--  <b>" in page.text
    assert "b" not in page.tags


def parse_report(text):
    location = Location(text, 1, 1)
    tables = [Table("table", ["a", "b"], [[location, text]])]
    return ParsedPage(create_report("title", tables, [Annotation(location, "note", text)], lambda filename: text))


@given(st.lists(st.sampled_from(["</pre>", "<script>", "</script>", "<!--", "&amp;", '"', "é", "x"]), min_size=1))
def test_input_text_never_becomes_markup(fragments):
    text = "<" + "".join(fragments)
    page = parse_report(text)
    assert page.tags == parse_report("plain").tags
    assert page.text.count(text) >= 5


def test_manual_example():
    example = re.search(r"(?s)\$ adalyze (.*?)\n(.*?)```", (ROOT / "docs" / "metrics.md").read_text("utf-8"))
    assert run_adalyze(EXAMPLE, *example[1].split()).stdout.replace(os.sep, "/") == example[2]


def test_findings_report_annotates_source_and_exits_with_1(tmp_path):
    write_files(tmp_path, {"a.adb": 'procedure A is\nbegin\n   Missing ("<b>");\nend;\n'})
    result = run_adalyze(tmp_path, "check", "--format=html")
    page = ParsedPage(result.stdout)
    assert (result.exit_code, "b" in page.tags) == (1, False)
    assert "file-0-3" in page.fragments <= page.ids
    assert 'Missing ("<b>");error: ' in page.text
