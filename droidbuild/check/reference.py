"""Makes the reference page from the rules: `python -m droidbuild.check.reference`."""

from droidbuild.check.rules import rule_modules, rules_of

_INTRODUCTION = """\
# Findings

<!-- Made by `python -m droidbuild.check.reference > docs/findings.md`. Edit the rules instead. -->

Every finding of [`droidbuild check`](check.md) has one of these codes, with the severity shown
unless its entry says otherwise. What rests on a minimum API that had to be assumed is a warning.
"""


def reference_page() -> str:
    parts = [_INTRODUCTION]
    for module in rule_modules():
        if rules := rules_of(module):
            parts.append(f"## {(module.__doc__ or '').splitlines()[0].rstrip('.')}\n")
        for rule in rules:
            parts.append(f"### {rule.code}\n")
            parts.append(f"**{rule.title}** ({rule.severity}). {rule.explanation}\n")
            parts.append(f"Fix: {rule.fix}\n")
    return "\n".join(parts)


if __name__ == "__main__":
    print(reference_page(), end="")
