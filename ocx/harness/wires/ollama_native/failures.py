"""How Ollama reports an error. It has no codes, so only the status and the words tell."""

from ocx.harness.kit import Dialects, Draft

FAILURES = Dialects()
FAILURES.add_refusal(
    "overflow-cloud",
    "Ollama Cloud",
    400,
    {"error": "prompt too long; exceeded max context length by 808 tokens"},
    "CONTEXT_LENGTH_EXCEEDED",
    by_owner=True,
)


@FAILURES.add("Ollama", by_owner=True)
def error_after_all_the_text(draft: Draft) -> None:
    """An error takes the place of the record that says `done`."""
    draft.frames[-1] = {"error": "an error was encountered while running the model: unexpected EOF"}
    draft.expect_error("SERVER_ERROR")
