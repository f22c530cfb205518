"""Serializes findings as a SARIF 2.1.0 log. Section numbers refer to the OASIS standard."""

from collections import Counter
from hashlib import sha256
from pathlib import Path
from typing import Any
from urllib.parse import quote
lazy from collections.abc import Callable, Iterable, Sequence

from adalyze.checks.baseline import get_stable_texts
lazy from adalyze.checks.documentation import RuleDocumentation
lazy from adalyze.checks.findings import Finding, Suggestion
lazy from adalyze.lexer.positions import Sloc, SlocRange
lazy from adalyze.lexer.tokens import TokenTable

SCHEMA_URI = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
_URI_BASE_ID = "SRCROOT"

Json = dict[str, Any]


def create_sarif_log(
    findings: Iterable[Finding],
    rules: Sequence[RuleDocumentation],
    version: str,
    root_directory: Path,
    get_token_table: Callable[[str], TokenTable],
) -> Json:
    """Return the SARIF log of `findings`. Files under `root_directory` get relative URIs.

    `get_token_table` maps a filename to its tokens, which are needed to convert columns: SARIF does not expand tabs.
    """
    builder = _ResultBuilder(root_directory, get_token_table, {rule.name: index for index, rule in enumerate(rules)})
    descriptors = [
        {
            "id": rule.name,
            "shortDescription": _create_message(rule.description),
            "fullDescription": _create_message(" ".join(rule.text.partition("```")[0].split())),
            "help": {**_create_message(rule.text), "markdown": _create_message(rule.text)["text"]},
            "defaultConfiguration": {"level": rule.severity.value},
            "properties": {"tags": list(rule.groups)},
        }
        for rule in rules
    ]
    run = {
        "tool": {"driver": {"name": "adalyze", "semanticVersion": version, "rules": descriptors}},
        "originalUriBaseIds": {_URI_BASE_ID: {"uri": root_directory.as_uri().removesuffix("/") + "/"}},
        "columnKind": "unicodeCodePoints",
        "newlineSequences": ["\r\n", "\n", "\r"],
        "results": [builder.create_result(finding) for finding in findings],
    }
    return {"$schema": SCHEMA_URI, "version": "2.1.0", "runs": [run]}


def _create_message(text: str, escape_brackets: bool = False) -> Json:
    """Return a message object for `text`, with braces escaped, since they denote placeholders (3.11.5).

    Set `escape_brackets` for the messages of a result, in which brackets denote links (3.11.6).
    """
    text = text.replace("{", "{{").replace("}", "}}")
    return {"text": text.replace("[", "\\[").replace("]", "\\]") if escape_brackets else text}


class _ResultBuilder:
    def __init__(
        self, root_directory: Path, get_token_table: Callable[[str], TokenTable], rule_indexes: dict[str, int]
    ) -> None:
        self.root_directory = root_directory
        self.get_token_table = get_token_table
        self.rule_indexes = rule_indexes
        self.occurrence_counts: Counter[str] = Counter()

    def compute_fingerprint(self, finding: Finding) -> str:
        """Return a value that identifies `finding` after its line has moved (3.27.17), like a baseline's entry."""
        key = ascii((self.create_artifact_location(finding.filename)["uri"], finding.rule, get_stable_texts(finding)))
        self.occurrence_counts[key] += 1
        return f"{sha256(key.encode()).hexdigest()[:32]}:{self.occurrence_counts[key]}"

    def create_result(self, finding: Finding) -> Json:
        result = {
            "ruleId": finding.rule,
            "ruleIndex": self.rule_indexes[finding.rule],
            "level": finding.severity.value,
            "message": _create_message(finding.message, True),
            "locations": [self.create_location(finding.filename, finding.sloc_range)],
            "partialFingerprints": {"sourceLineHash/v1": self.compute_fingerprint(finding)},
        }
        # Omit notes in package Standard, which has no file.
        if notes := [note for note in finding.notes if Path(note.filename).is_absolute()]:
            result["relatedLocations"] = [
                {
                    "id": index,
                    **self.create_location(note.filename, note.sloc_range),
                    "message": _create_message(note.message, True),
                }
                for index, note in enumerate(notes)
            ]
        if finding.suggestions:
            result["fixes"] = [
                self.create_fix(finding.filename, suggestion) for suggestion in dict.fromkeys(finding.suggestions)
            ]
        return result

    def create_location(self, filename: str, sloc_range: SlocRange) -> Json:
        region = {"region": self.create_region(filename, sloc_range)} if sloc_range else {}
        return {"physicalLocation": {"artifactLocation": self.create_artifact_location(filename), **region}}

    def create_artifact_location(self, filename: str) -> Json:
        path = Path(filename)
        if not path.is_relative_to(self.root_directory):
            return {"uri": path.as_uri()}
        return {
            "uri": quote(path.relative_to(self.root_directory).as_posix(), errors="surrogateescape"),
            "uriBaseId": _URI_BASE_ID,
        }

    def create_region(self, filename: str, sloc_range: SlocRange) -> Json:
        tokens = self.get_token_table(filename)

        def get_column(sloc: Sloc) -> int:
            return tokens.get_offset(sloc.line, sloc.column) - tokens.get_offset(sloc.line, 1) + 1

        start, end = sloc_range.start, sloc_range.end
        return {
            "startLine": start.line,
            "startColumn": get_column(start),
            "endLine": end.line,
            "endColumn": get_column(end),
        }

    def create_fix(self, filename: str, suggestion: Suggestion) -> Json:
        replacement = {
            "deletedRegion": self.create_region(filename, suggestion.sloc_range),
            "insertedContent": {"text": suggestion.replacement},
        }
        change = {"artifactLocation": self.create_artifact_location(filename), "replacements": [replacement]}
        return {"description": _create_message(suggestion.title), "artifactChanges": [change]}
