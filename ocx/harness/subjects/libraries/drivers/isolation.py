"""Keeps a library from the user's keys and from every host but loopback. This runs before the library is imported."""

import ipaddress
import os
import re
import ssl
import sys
from typing import Any

_KEPT = re.compile(r"PATH|LANG|LC_.*|TZ|TMPDIR|PYTHON.*|(DY)?LD_.*|VIRTUAL_ENV|CONDA_PREFIX")
_SETTINGS = {
    "AWS_EC2_METADATA_DISABLED": "true",
    "DO_NOT_TRACK": "1",
    "HF_HUB_OFFLINE": "1",
    "LANGSMITH_TRACING": "false",
    "LITELLM_LOCAL_ANTHROPIC_BETA_HEADERS": "True",
    "LITELLM_LOCAL_MODEL_COST_MAP": "True",
    "LITELLM_MODE": "PRODUCTION",  # Otherwise LiteLLM loads a .env file.
    "NO_GCE_CHECK": "true",
    "NO_PROXY": "*",
    "OTEL_SDK_DISABLED": "true",
    "PYTHON_DOTENV_DISABLED": "1",
}
_LOOKUPS = ("socket.getaddrinfo", "socket.gethostbyname", "socket.gethostbyaddr")
_SENDS = ("socket.connect", "socket.sendto", "socket.sendmsg")

refused: list[str] = []
"""The hosts that the library tried to reach."""
dialled: set[int] = set()
"""The ports to which it has opened a connection."""


def isolate(home: str) -> None:
    """Leave the process an empty home folder, almost no environment, and loopback alone."""
    for name in [name for name in os.environ if not _KEPT.fullmatch(name)]:
        del os.environ[name]
    os.environ.update(_SETTINGS, HOME=home)
    sys.addaudithook(_refuse_other_hosts)
    # Each case has a client of its own, which would spend 27 ms on certificates that plain HTTP never uses.
    for loader in ("load_verify_locations", "set_default_verify_paths"):
        setattr(ssl.SSLContext, loader, lambda *arguments, **named: None)


def _refuse_other_hosts(event: str, arguments: tuple[Any, ...]) -> None:
    if event in _LOOKUPS:
        host = arguments[0]
    elif event in _SENDS and isinstance(arguments[1], tuple):
        host, port = arguments[1][:2]
        dialled.add(port)
    else:
        return
    host = host.decode() if isinstance(host, bytes) else host
    if host and not _is_loopback(host):
        refused.append(host)
        raise PermissionError(f"ocx lets a library reach loopback only, and not {host}")


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
