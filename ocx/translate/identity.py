"""Rewriting Codex's sentence about being GPT, so that a routed model does not claim another maker."""

import re

_SENTENCE = re.compile(r"You are Codex, (?:a coding agent|an agent) based on GPT-\d+(?:\.\d+)*\.")
_PLAIN_ID = re.compile(r"[A-Za-z0-9._/@:+\[\]~-]{1,128}")


def neutral_identity(instructions: str, model: str) -> str:
    """For system and developer text only, never the user's."""
    if "You are Codex, " not in instructions:
        return instructions
    runs_on = f" running on the model {model}" if _PLAIN_ID.fullmatch(model) else ""
    sentence = f"You are a coding agent{runs_on}. Do not claim to be another model, or to come from another maker."
    return _SENTENCE.sub(sentence, instructions)
