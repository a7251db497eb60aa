"""The rule reference, generated from the rules themselves."""

import runpy

from ocx.harness.cassette.storage import shipped
from ocx.harness.reports.markdown import table
from ocx.harness.subjects.features import FEATURES
from ocx.harness.suite.rule import Rule

_INTRODUCTION = """# Rules

`ocx rules` generates this page. A subject is certified when it fails no required case. A case's id is
`<provider>/<rule>/<name>`, and a case from a `recommended` cassette is recommended whatever its rule is.
A property is one case, however many examples it tries.
"""


def all_rules() -> list[Rule]:
    modules = (runpy.run_path(str(path)) for path in sorted(shipped("conformance").glob("test_*.py")))
    rules = [
        value.rule for module in modules for value in module.values() if isinstance(getattr(value, "rule", None), Rule)
    ]
    return sorted(rules, key=lambda rule: rule.id)


def as_markdown() -> str:
    rules = (
        (f"`{each.id}`{' (property)' if each.examples else ''}", each.level, " ".join(each.reason.split()))
        for each in all_rules()
    )
    features = ((f"`{name}`", meaning) for name, meaning in FEATURES.items())
    return "\n".join(
        [
            _INTRODUCTION,
            *table(("Rule", "Level", "Reason"), rules),
            "\n## Features\n",
            "A case that needs a feature that the subject does not declare is skipped, and reported so.\n",
            *table(("Feature", "What it adds"), features),
            "",
        ]
    )
