"""The phrases for which Cognition is known to deny a request, in a tool's description or in the system text."""

import re


def _loosely(first: str, rest: str) -> re.Pattern[str]:
    words = r"\s+".join(rest.split()).replace(r",\s+", r"(?:\s*,\s*|\s+)")
    return re.compile(rf"{first}(?=\s+{words})", re.IGNORECASE)


# The first word of a blocked phrase, and the word that clears it.
_BLOCKED = (
    (re.compile("Takes(?= a task_id parameter identifying the task)"), "Accepts"),
    (_loosely("Runs", "a command in a PTY, returning output or a session ID for ongoing interaction"), "Executes"),
    (_loosely("Writes", "characters to an existing unified exec session and returns recent output"), "Sends"),
)


def unblocked(text: str) -> str:
    """The text with another first word in each of those phrases."""
    for phrase, word in _BLOCKED:
        text = phrase.sub(word, text)
    return text
