"""A report as SARIF 2.1.0, which code-scanning services read."""

from typing import Any
from urllib.parse import quote

from droidbuild.check.findings import Finding, Rule
from droidbuild.check.report import Report
from droidbuild.check.rules import all_rules
from droidbuild.version import __version__


def to_sarif(report: Report) -> dict[str, Any]:
    codes = sorted({finding.code for finding in (*report.findings, *report.waived)})
    rules = [_rule(all_rules()[code]) for code in codes]
    results = [_result(report, finding, codes) for finding in report.findings]
    results += [
        {**_result(report, finding, codes), "suppressions": [{"kind": "external"}]}
        for finding in report.waived
    ]
    notifications = [
        {"level": "note", "message": {"text": f"Not checked: {text}"}}
        for text in report.not_checked
    ]
    run = {
        "tool": {"driver": {"name": "droidbuild", "version": __version__, "rules": rules}},
        "invocations": [{"executionSuccessful": True, "toolExecutionNotifications": notifications}],
        "results": results,
    }
    schema = "https://json.schemastore.org/sarif-2.1.0.json"
    return {"$schema": schema, "version": "2.1.0", "runs": [run]}


def _rule(rule: Rule) -> dict[str, Any]:
    return {
        "id": rule.code,
        "shortDescription": {"text": rule.title},
        "fullDescription": {"text": rule.explanation},
        "help": {"text": rule.fix},
        "defaultConfiguration": {"level": rule.severity},
    }


def _result(report: Report, finding: Finding, codes: list[str]) -> dict[str, Any]:
    return {
        "ruleId": finding.code,
        "ruleIndex": codes.index(finding.code),
        "level": finding.severity,
        "message": {"text": f"{finding.file}: {finding.message}. {finding.fix}"},
        "locations": [_location(report, file) for file in (finding.file, *finding.also)],
        "properties": {"android": finding.android, "evidence": list(finding.evidence)},
    }


def _location(report: Report, file: str) -> dict[str, Any]:
    """The file on disk, and the entry in it."""
    in_folder = report.kind == "folder" and file != report.file
    path = f"{report.file}/{file}" if in_folder else report.file
    uri = quote(path.replace("\\", "/"), errors="surrogateescape")
    return {
        "physicalLocation": {"artifactLocation": {"uri": uri}},
        "logicalLocations": [{"fullyQualifiedName": file}],
    }
