"""What a subject did wrong, as a value that the checks make and the reports show."""

from typing import Literal

from ocx.contract.shape import Shape

Harm = Literal["wrong-answer", "bad-request", "leak", "hang", "contract"]
"""What a violation costs the subject's users, worst first. `contract` is all that differs from ocx's contract only."""


class Violation(Shape):
    """One way in which a subject broke a rule."""

    symptom: str
    """A stable name for what was seen, which a known-failures file records."""
    harm: Harm
    summary: str
    """The symptom as a sentence. It holds no data of the case, so that violations with one cause share it."""
    place: str
    expected: str
    seen: str
    trigger: str | None = None
    """The input that brings it out, where the same case without that input passes."""

    def __str__(self) -> str:
        return f"{self.place}: expected {self.expected}, seen {self.seen}"
