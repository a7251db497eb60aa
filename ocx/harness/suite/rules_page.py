"""The rule reference, generated from the rules themselves."""

import runpy

from ocx.harness.cassette.storage import shipped
from ocx.harness.reports.markdown import table
from ocx.harness.subjects.features import BEHAVIOURS, FEATURES
from ocx.harness.suite.rule import Rule
from ocx.harness.trial import symptoms

_INTRODUCTION = """# Rules

`ocx rules` generates this page. Only required cases decide [the verdicts](certifying.md#the-verdicts). A case's id is
`<provider>/<rule>/<name>`, and a case from a `recommended` cassette is recommended whatever its rule is.
A property is one case, however many examples it tries.
"""


def all_rules() -> list[Rule]:
    modules = (runpy.run_path(str(path)) for path in sorted(shipped("conformance").glob("test_*.py")))
    rules = [value for module in modules for value in module.values() if isinstance(value, Rule)]
    return sorted(rules, key=lambda rule: rule.id)


def as_markdown() -> str:
    rules = (
        (
            f"`{each.id}`{' (property)' if each.examples else ''}",
            each.level + ("" if each.subjects == "all" else f", {each.subjects} only"),
            each.reason,
        )
        for each in all_rules()
    )
    features = ((f"`{name}`", meaning) for name, meaning in FEATURES.items())
    seen = ((f"`{each.id}`", each.harm, each.summary.format("…")) for each in symptoms.ALL.values())
    return "\n".join(
        [
            _INTRODUCTION,
            *table(("Rule", "Level", "Reason"), rules),
            "\n## Features\n",
            "A case that needs a feature that the subject does not declare is skipped, and reported so.\n",
            *table(("Feature", "What it adds"), features),
            "\n## Behaviours\n",
            "A subject lists in `lacks` the ones that it does not offer, and their cases are skipped.\n",
            *table(("Behaviour", "What it is"), ((f"`{name}`", meaning) for name, meaning in BEHAVIOURS.items())),
            "\n## Symptoms\n",
            "What was seen decides a failure's harm, whichever rule saw it.\n",
            *table(("Symptom", "Harm", "Meaning"), seen),
            "",
        ]
    )
