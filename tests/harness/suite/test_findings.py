"""Which failed cases have one cause."""

from msgspec.structs import replace

from ocx.harness.reports import findings
from ocx.harness.reports.model import CaseResult
from ocx.harness.trial import symptoms

EFFORT = symptoms.INPUT_LOST.about("the effort")


def summaries(*failures):
    cases = []
    for name, symptom, trigger, *level in failures:
        violation = replace(symptom("place", "a", "b"), trigger=trigger)
        case = CaseResult(f"w/rule/{name}", "rule", *level or ["required"], "w", "failed")
        cases.append(replace(case, harm=violation.harm, violations=[violation]))
    return sorted((each.summary, len(each.cases)) for each in findings.of(cases))


def test_a_loss_that_needs_no_trigger_is_one_finding():
    assert summaries(("a", EFFORT, None), ("b", EFFORT, "x"), ("c", EFFORT, "y")) == [(EFFORT.summary, 3)]
    assert len(summaries(("b", EFFORT, "x"), ("c", EFFORT, "y"))) == 2


def test_lost_text_has_a_finding_for_each_trigger():
    assert len(summaries(("a", symptoms.TEXT_CHANGED, None), ("b", symptoms.TEXT_CHANGED, "x"))) == 2


def test_one_trigger_of_alike_symptoms_is_one_finding():
    assert len(summaries(("a", symptoms.TEXT_CHANGED, "x"), ("b", symptoms.REASONING_CHANGED, "x"))) == 1
    assert len(summaries(("a", symptoms.TEXT_CHANGED, "x"), ("b", symptoms.USAGE_LOST, "x"))) == 2


def test_an_error_takes_the_trigger_of_its_own_kind_only():
    def error(seen):
        return lambda place, expected, _: symptoms.HEALTHY_AS_ERROR(place, expected, seen)

    known = ("a", error("arguments must be a string"), "x")
    assert len(summaries(known, ("b", error("arguments must be a string"), None, "recommended"))) == 1
    assert len(summaries(known, ("b", error("an empty frame"), None, "recommended"))) == 2


def test_a_required_property_takes_no_trigger_from_a_recommended_case():
    found = summaries(("generated", symptoms.TEXT_CHANGED, None), ("b", symptoms.TEXT_CHANGED, "x", "recommended"))
    assert (symptoms.TEXT_CHANGED.summary, 1) in found
