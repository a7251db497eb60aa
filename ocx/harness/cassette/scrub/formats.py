"""Credentials that can be told by their looks, in any text: well-known formats of keys, and keys in URLs.

These are found in a model's content too, so each rule must leave prose, examples and base64 alone.
"""

import re
from collections.abc import Iterator
from urllib.parse import unquote, unquote_to_bytes

from ocx.harness.cassette.scrub import names, tree, values
from ocx.harness.cassette.scrub.masks import Span
from ocx.harness.cassette.scrub.values import Verdict

# A prefix, and the pattern of what follows it.
_KEYS = {
    # OpenAI, Anthropic, OpenRouter, and the many that copy them. Hyphenated words lack the long run.
    "sk-": r"(?=(?:proj|ant|or|svcacct|admin)-[\w-]{24}|[\w-]{0,40}?[A-Za-z0-9]{16})[\w-]{20,300}",
    "sk_": r"(?:(?:live|test)_[A-Za-z0-9]{16,250}|[A-Za-z0-9]{32,100})",  # Stripe, ElevenLabs
    "rk_": r"(?:live|test)_[A-Za-z0-9]{16,250}",  # Stripe
    "whsec_": r"[A-Za-z0-9+/]{24,100}",  # Webhooks of Stripe and OpenAI
    "ek_": r"[0-9a-f]{32}",  # OpenAI's ephemeral keys
    "AIza": r"[\w-]{30,45}",  # Google
    "ya29.": r"[\w.-]{20,2048}(?<!\.)",
    "GOCSPX-": r"[\w-]{24,40}",
    "1//0": r"[\w-]{40,200}",
    "AKIA": r"[A-Z0-9]{16}",  # AWS
    "ASIA": r"[A-Z0-9]{16}",
    "ABSK": r"QmVkcm9ja0FQSUtleS[A-Za-z0-9+/]{20,300}",  # Bedrock
    "bedrock-api-key-": r"[A-Za-z0-9+/]{40,4096}",
    "ksk_": r"[A-Za-z0-9]{20,100}",  # Kiro
    "gh": r"[pousr]_[A-Za-z0-9]{30,255}",  # GitHub
    "github_pat_": r"\w{40,255}",
    "glpat-": r"[\w-]{20,100}",  # GitLab
    "xox": r"[abeprs]-\d[A-Za-z0-9-]{10,250}",  # Slack
    "xapp-": r"\d-[A-Za-z0-9-]{20,250}",
    "hf_": r"[A-Za-z0-9]{30,64}",  # Hugging Face
    "gsk_": r"[A-Za-z0-9]{20,100}",  # Groq
    "xai-": r"[A-Za-z0-9]{32,120}",
    "pplx-": r"[A-Za-z0-9]{32,100}",  # Perplexity
    "csk-": r"[A-Za-z0-9]{32,100}",  # Cerebras
    "nvapi-": r"[\w-]{40,100}",  # NVIDIA
    "r8_": r"[A-Za-z0-9]{30,50}",  # Replicate
    "fw_": r"[A-Za-z0-9]{22,50}",  # Fireworks
    "tgp_v1_": r"[\w-]{30,100}",  # Together
    "tvly-": r"(?:dev-|prod-)?[A-Za-z0-9]{24,100}",  # Tavily
    "pcsk_": r"\w{40,120}",  # Pinecone
    "lsv2_": r"(?:pt|sk)_\w{32,100}",  # LangSmith
    "dapi": r"[0-9a-f]{32}",  # Databricks
    "npm_": r"[A-Za-z0-9]{36}",
    "pypi-": r"AgE[\w-]{50,1000}",
    "SG.": r"[\w-]{22}\.[\w-]{43}",  # SendGrid
    "eyJ": r"(?<![_-]eyJ)[\w-]{7,}+\.e[wy][\w-]{6,}+\.[\w-]*+",  # A JWT
}
# The look behind comes after the prefix, since a pattern that starts with plain characters is searched much faster.
_KEY = re.compile(
    "|".join(
        rf"{re.escape(prefix)}(?<![A-Za-z0-9]{re.escape(prefix)}){rest}(?![\w-])" for prefix, rest in _KEYS.items()
    ).encode()
)
_PEM = re.compile(
    rb"-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----\s++(?:[\w-]++: [^\r\n]{0,100}+\s++){0,4}"
    rb"([A-Za-z0-9+/=]{16,}+(?:\s++[A-Za-z0-9+/=]{16,}+|\s++[A-Za-z0-9+/=]++(?=\s++(?:=\S{4}\s++)?-----END))*+)"
)
_CONNECTION_KEY = re.compile(rb"Key(?:(?<=AccountKey)|(?<=SharedAccessKey))=([A-Za-z0-9+/]{20,}+=*+)")
# URLs whose path is the credential. A request's path comes without its host, so no pattern names one.
_IN_A_PATH = re.compile(
    rb"/(?:(?:services|workflows|triggers)/[TE][A-Z0-9]{2,15}/(?:[A-Z0-9]{2,20}/){1,2}"  # Slack
    rb"|api/(?:v\d+/)?webhooks/\d{5,20}/"  # Discord
    rb"|IncomingWebhook/"  # Teams
    rb"|mcp/s/)"  # Zapier
    rb"([\w-]{16,200}+=*+)"
)
_TELEGRAM = re.compile(rb"(?<!\d)\d{3,12}+:(AA[\w-]{30,50}+)")
_ESCAPE = re.compile(rb"\\\\*+(?:[nrt/]|u[0-9a-fA-F]{4})?")
_PERCENT = re.compile(rb"%[0-9A-Fa-f]{2}")
_BASE64 = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/_-"
_SEALED = re.compile(rb'(?:[sS]ignature|encrypted\w*)"?\s*:\s*"?\Z')
_AROUND = 48
_URL_BYTES = 300
_URL_EDGE = re.compile(rb"""[\s"'<>]""")

_IN_VALUE = rb"""(?:[^\s?&#"'`<>()\[\]{},;\\\x00-\x1f\x7f-\xff]|\\++(?:/|u00(?:2[bBfF]|3[dD])))"""
_PARAMETER = re.compile(
    rb"[?&#\\](?:(?<=\\)u0026|(?<=&)amp;|(?<!\\))([\w.-]{1,64}+)(?:=|\\++u003[dD])(%b+)(?<!\.)" % _IN_VALUE
)
_USERINFO = re.compile(rb':(?:\\*+/){2}([^\s/?#@:"<>\\]{0,2048}+)(?::([^\s/?#"<>\\]{1,4096}))?@')
# `?key=YOUR_API_KEY` and `user:password1234@` are how a model explains a URL.
_EXAMPLE = re.compile(r"^(?:[A-Z_$]+|(?i:(?:your|example|insert|replace)[a-z_-]*|password\d*))$")


def keys_in(data: bytes) -> Iterator[str]:
    """The credentials in some text, which may be escaped for JSON or a URL."""
    # A parameter may hold another URL.
    for urls in (data, unquote_to_bytes(data)) if b"%3D" in data or b"%3d" in data else (data,):
        sure = (urls[start:end] for (start, end), verdict in url_credentials(urls) if verdict == "secret")
        texts = (unquote(tree.unescaped(value)) for value in sure)
        yield from (value for value in texts if values.is_opaque(value) and not _EXAMPLE.search(value))
    text = _ESCAPE.sub(_character, data)
    for pattern in (_PEM, _CONNECTION_KEY):
        yield from (found.decode() for found in pattern.findall(text))
    yield from _in_paths(unquote_to_bytes(text))
    text = _PERCENT.sub(b" ", text)
    for found in _KEY.finditer(text):
        is_placeholder = re.fullmatch(rb"[\w-]{2,16}?[xX]{16,}|AKIA\w+EXAMPLE", found[0])
        if not (is_placeholder or _is_chance(text, *found.span())):
            yield found[0].decode()


def url_credentials(data: bytes, start: int = 0, end: int | None = None) -> Iterator[tuple[Span, Verdict]]:
    """Where the URLs in some text have a password, or the value of a parameter that is named like a credential."""
    end = len(data) if end is None else end
    for found in _PARAMETER.finditer(data, start, end):
        name = found[1].decode()
        place = (
            values.credentials_at(_url_around(data, found.start())) if names.may_be_private_parameter(name) else set()
        )
        if verdict := values.of_parameter(name, unquote(tree.unescaped(found[2])), place):
            yield found.span(2), verdict
    for found in _USERINFO.finditer(data, start, end):
        if values.is_opaque(found[1].decode(errors="replace")):  # Git hosts take a token as the user's name.
            yield found.span(1), "secret"
        if found[2]:
            yield found.span(2), "secret"


def _url_around(data: bytes, at: int) -> str:
    before, after = _URL_EDGE.split(data[max(at - _URL_BYTES, 0) : at]), _URL_EDGE.split(data[at : at + _URL_BYTES])
    return tree.unescaped(before[-1] + after[0].rstrip(b"\\"))


def _in_paths(text: bytes) -> Iterator[str]:
    found = [each.decode() for each in _IN_A_PATH.findall(text)]
    for token in _TELEGRAM.finditer(text) if b":AA" in text else ():
        found += [token[0].decode(), token[1].decode()]
    # `XXXXXXXXXXXXXXXXXXXXXXXX` is how Slack's manual, and so a model, writes one.
    return (each for each in found if values.is_minted(each) and len(set(each.rpartition(":")[2])) > 4)


def _character(escape: re.Match[bytes]) -> bytes:
    """What an escape stands for, however often it was escaped again."""
    letters = escape[0].lstrip(b"\\")
    return letters and tree.unescaped(b"\\" + letters).encode(errors="replace")


def _is_chance(text: bytes, start: int, end: int) -> bool:
    """Whether a match is only a stretch of an image, a signature or encrypted reasoning."""
    before, after = text[max(start - _AROUND, 0) : start], text[end : end + _AROUND]
    around = before[len(before.rstrip(_BASE64)) :] + after[: len(after) - len(after.lstrip(_BASE64))]
    # A URL's path is made of the same characters, but has few capitals.
    return bool(_SEALED.search(before)) or (len(around) >= 24 and len(re.findall(rb"[A-Z]", around)) * 6 > len(around))
