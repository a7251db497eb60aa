"""The environment that leads another program's traffic to ocx. Nothing is installed in the system.

Most programs obey the proxy variables. Python and Node also load a file from `startup/`, since some of their clients
do not. Every variable that names trusted certificates gets a copy of the user's with ocx's authority added.
"""

import json
import os
from collections.abc import Mapping
from pathlib import Path

import certifi

from ocx.harness.intercept.sockets import PROXY_VARIABLES, Hosts

_TRUST_VARIABLES = (
    "SSL_CERT_FILE",
    "REQUESTS_CA_BUNDLE",
    "CURL_CA_BUNDLE",
    "NODE_EXTRA_CA_CERTS",
    "AWS_CA_BUNDLE",
    "GIT_SSL_CAINFO",
    "GRPC_DEFAULT_SSL_ROOTS_FILE_PATH",
    "DENO_CERT",
)
_STARTUP = Path(__file__).parent / "startup"


def diverted(given: Mapping[str, str], port: int, authority: str, hosts: Hosts, folder: Path) -> dict[str, str]:
    """`given`, changed so that a program reaches ocx at `port`. The files that it names are written to `folder`."""
    bundle = _bundle(given, authority, folder)
    # What is left alone needs no detour, unless the user's own proxy is the only way out.
    direct = [] if hosts.local_ports else ["localhost", "127.0.0.1", "::1"]
    if not any(map(given.get, PROXY_VARIABLES)):
        direct += [each.removeprefix("*") for each in hosts.ignored]
    settings = {"port": port, "authority": authority, "localPorts": hosts.local_ports, "ignored": hosts.ignored}
    preload = f"--require {json.dumps(str(_STARTUP / 'preload.cjs'), ensure_ascii=False)}"
    return {
        **given,
        **dict.fromkeys(PROXY_VARIABLES, f"http://127.0.0.1:{port}"),
        **dict.fromkeys(("no_proxy", "NO_PROXY"), ",".join(direct)),
        **dict.fromkeys(_TRUST_VARIABLES, str(bundle)),
        "OCX_INTERCEPT": json.dumps(settings),
        "PYTHONPATH": os.pathsep.join(filter(None, (str(_STARTUP), given.get("PYTHONPATH")))),
        "NODE_OPTIONS": f"{preload} {given.get('NODE_OPTIONS', '')}".strip(),
    }


def _bundle(given: Mapping[str, str], authority: str, folder: Path) -> Path:
    named = dict.fromkeys(
        [given.get("SSL_CERT_FILE") or certifi.where(), *filter(None, map(given.get, _TRUST_VARIABLES))]
    )
    data = b"\n".join([authority.encode(), *(Path(each).read_bytes() for each in named if os.path.isfile(each))])
    path = folder / f"trusted-{hash(data):x}.pem"
    if not path.exists():
        path.write_bytes(data)
    return path
