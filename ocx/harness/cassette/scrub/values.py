"""What a value's looks say of it. They decide under a name that has harmless uses too, such as `key` or `token`.

There are three outcomes. A value that reads as data is kept. One that is random is a *secret*. Whatever lies between
is a *guess*, which is masked like a secret but stays in a model's content.
"""

import re
from typing import Literal

from ocx.harness.cassette.scrub import names

Verdict = Literal["secret", "guess"]

_OPAQUE = re.compile(r"[\w.~+/=$%:|!*@#-]{12,}", re.ASCII)
_RUN = re.compile(r"[A-Za-z0-9]+")
_WORD = re.compile(r"\d{1,10}|\d{0,4}(?:[A-Z]?[a-z]{2,}+(?:[A-Z][a-z]{2,}+|I[dD])*+|[A-Z]++|[a-z])\d{0,10}")
# What fits that pattern only by chance: no syllables, hex, and long runs with digits at the front or after capitals.
_NO_WORD = re.compile(
    r"(?i:[b-df-hj-np-tv-xz]{6})|^(?=.{8})(?=.*\d)(?:(?=.*[a-f])[0-9a-f]++$|\d++[A-Za-z]|[A-Z]{3,}+\d)"
)
_FILE = re.compile(r".*\.(?:[a-z]{2,4}\d?|parquet|jsonl|ipynb)")
_WALLET = re.compile(r"0x[0-9a-fA-F]{40}")
_UUID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}", re.IGNORECASE)
_MADE_UP = re.compile(
    r"(?:^|_)(?:dummy|fake|mock|placeholder|changeme|secret|password|api_?key|test_?(?:key|token))(?:_|\d|$)"
)
_RANDOM_CHARACTERS = 12
_LONGER_THAN_A_WORD = 16
_LONGER_THAN_A_NAME = 20

_GENERATION_URL = re.compile(
    r"googleapis\.com|google\.com|/v1(?:alpha|beta)|:\w*(?:[cC]ontents?|[tT]okens|predict)\b"
    r"|/(?:completions|embeddings|responses|v1/messages)\b"
)
_OAUTH = re.compile(
    r"/(?:oauth|callback|authorize|revoke|introspect)|\b(?:grant_type|token_type_hint|redirect_uri|session_state)=",
    re.IGNORECASE,
)
_LOGIN = re.compile(r"\b(?:user(?:_?name)?|login|email)=", re.IGNORECASE)


def credentials_at(address: str) -> set[str]:
    """The ambiguous names that are credentials in this URL or form, whatever their values look like."""
    return {
        *(("key", "token", "auth") if _GENERATION_URL.search(address.partition("?")[0]) else ()),
        *(("code", "assertion", "token", "oauth_token", "oauth_verifier") if _OAUTH.search(address) else ()),
        *(("pass",) if _LOGIN.search(address) else ()),
    }


def of_parameter(name: str, value: str, credentials: set[str]) -> Verdict | None:
    """What a parameter of a query or a form holds. `credentials` is what `credentials_at` gave for its place."""
    name = names.words(name)
    if is_flag(value):
        return None
    if names.is_credential(name) or name in credentials or name == "sig" or name.endswith("signature"):
        return "secret"
    if not names.may_be_private_parameter(name):
        return None
    if name == "session_id" and (_UUID.fullmatch(value) or re.match("[a-z]+_", value)):
        return None  # An API names a conversation so.
    if name == "code" or name.endswith(("sessid", "sessionid", "session_id")):
        return of_name_or_key(value) if is_minted(value) else None
    return (
        of_ambiguous(name, value)
        if name in ("key", "auth", "pass") or name.endswith("token") or is_opaque(value)
        else None
    )


def of_ambiguous(name: str, value: str) -> Verdict | None:
    """What a value is, under a name in words that does not settle it."""
    return of_name_or_key(value) if name.endswith(("key", "appid")) else of_word_or_token(value)


def of_name_or_key(value: str) -> Verdict | None:
    """For a place that often names something: `color`, `user:42` and `reports/2024.csv` are data."""
    if is_file_name(value):
        return None
    if is_minted(value):
        return "guess" if _UUID.search(value) or re.search(r"[\s:#]|^\d+$", value) else "secret"
    is_passphrase = len(value) >= _LONGER_THAN_A_NAME and not re.search(r"[\s/:.#]", value)
    return "guess" if is_passphrase or not _is_words(value) or is_made_up(value) else None


def of_word_or_token(value: str) -> Verdict | None:
    """For a place that mostly holds a credential: only `ETH`, `hello`, a small number or a wallet's address is data."""
    if _WALLET.fullmatch(value) or re.fullmatch(r"\d{1,5}", value):
        return None
    if _random_characters(value) >= _RANDOM_CHARACTERS or _UUID.search(value):
        return "secret"
    is_password = re.search(r"[\d!$%&*+=:@^~?]", value) or (len(value) >= 12 and re.search("[_.-]", value))
    return "guess" if is_password or not _is_words(value) or is_made_up(value) else None


def is_minted(value: str) -> bool:
    """Whether a value is as long and as random as a key."""
    return len(value) >= _LONGER_THAN_A_WORD and (
        _random_characters(value) >= _RANDOM_CHARACTERS or bool(_UUID.search(value))
    )


def is_made_up(value: str) -> bool:
    """Whether a value says that it stands for a key, as `dummy` and `test-key` do."""
    return bool(_MADE_UP.search(names.words(value))) and not is_file_name(value)


def is_file_name(value: str) -> bool:
    """Whether a value ends in an extension, as the key of a stored object does."""
    return bool(_FILE.fullmatch(value))


def is_flag(value: str) -> bool:
    """Whether a value only switches something, as that of `access-control-allow-credentials` does."""
    return value.lower() in ("true", "false")


def _is_words(value: str) -> bool:
    return not _random_characters(value) and all(len(run) < _LONGER_THAN_A_WORD for run in _RUN.findall(value))


def _random_characters(value: str) -> int:
    runs = _RUN.findall(value)
    random = sum(len(run) for run in runs if not _WORD.fullmatch(run) or _NO_WORD.search(run))
    # Where most of a value is random, the pieces that look like words do so by chance.
    return len(value) if random * 2 > len(value) else random


def is_opaque(value: str) -> bool:
    """Whether a value looks minted by a machine, and not like a word, a number or a sentence."""
    if not _OPAQUE.fullmatch(value) or not re.search("[A-Za-z]", value):
        return False
    return bool(re.search(r"\d", value)) or (len(value) >= 20 and not re.fullmatch("[A-Za-z][a-z]+", value))


def is_identifier(value: str) -> bool:
    """Whether an account's value is an id such as `org-Zx81…` or an e-mail address, and not a name like `acme`."""
    runs = re.findall(r"[A-Za-z0-9]{10,}", value)
    is_minted = any(re.search(r"\d[A-Za-z]|\d{6}", run) or len(re.findall("[a-z][A-Z]", run)) > 3 for run in runs)
    return " " not in value and bool(
        is_minted or "@" in value or re.fullmatch(r"(?:org-|proj_)[A-Za-z0-9]{20,}", value)
    )
