"""The environment that leads other programs, and libraries in C or Rust, to ocx. Nothing is installed in the system.

Most obey the proxy variables. Python and Node also load a file from `startup/`, since some of their clients do not, and
the JVM takes properties. Each variable that names trusted certificates gets the user's, with ocx's authority added.
"""

import atexit
import json
import os
import shutil
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from shlex import quote

import certifi
from cryptography import x509
from cryptography.hazmat.primitives.serialization import NoEncryption, pkcs12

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


class Environment:
    """For the proxy at `port`, whose authority is given as PEM. Its files last until this process ends."""

    def __init__(self, port: int, authority: str) -> None:
        self._port = port
        self._authority = authority
        self._bundles: dict[str, str] = {}

    def for_program(self, given: Mapping[str, str], hosts: Hosts) -> dict[str, str]:
        """`given`, changed so that a program that starts with it is caught."""
        settings = {
            "port": self._port,
            "authority": self._authority,
            "localPorts": hosts.local_ports,
            "ignored": hosts.ignored,
        }
        preload = f"--require {json.dumps(str(_STARTUP / 'preload.cjs'), ensure_ascii=False)}"
        return {
            **given,
            **self._changes(given, hosts),
            "OCX_INTERCEPT": json.dumps(settings),
            "PYTHONPATH": os.pathsep.join(filter(None, (str(_STARTUP), given.get("PYTHONPATH")))),
            **self._node_first_on_the_path(given.get("PATH"), preload),
            "NODE_OPTIONS": f"{preload} {given.get('NODE_OPTIONS', '')}".strip(),
            "JAVA_TOOL_OPTIONS": f"{given.get('JAVA_TOOL_OPTIONS', '')} {self._java_options(hosts)}".strip(),
        }

    @contextmanager
    def for_native_code(self, hosts: Hosts) -> Iterator[None]:
        """Changes what C's `getenv` sees. `os.environ` stays as it is, since Python's clients are caught without it."""
        changes = self._changes(os.environ, hosts)
        for name, value in changes.items():
            os.putenv(name, value)
        try:
            yield
        finally:
            for name in changes:
                if name in os.environ:
                    os.putenv(name, os.environ[name])
                else:
                    os.unsetenv(name)

    def _changes(self, given: Mapping[str, str], hosts: Hosts) -> dict[str, str]:
        # What is left alone needs no detour, unless the user's own proxy is the only way out.
        direct = [] if hosts.local_ports else ["localhost", "127.0.0.1", "::1"]
        if not any(map(given.get, PROXY_VARIABLES)):
            direct += [each.removeprefix("*") or "*" for each in hosts.ignored]
        return {
            **dict.fromkeys(PROXY_VARIABLES, f"http://127.0.0.1:{self._port}"),
            **dict.fromkeys(("no_proxy", "NO_PROXY"), ",".join(direct)),
            **{
                name: self._bundle(given.get(name) or given.get("SSL_CERT_FILE") or certifi.where())
                for name in _TRUST_VARIABLES
            },
        }

    def _bundle(self, trusted: str) -> str:
        if trusted not in self._bundles:
            path = self._folder / f"trusted-{len(self._bundles)}.pem"
            path.write_bytes(
                self._authority.encode() + (Path(trusted).read_bytes() if os.path.isfile(trusted) else b"")
            )
            self._bundles[trusted] = str(path)
        return self._bundles[trusted]

    def _node_first_on_the_path(self, path: str | None, preload: str) -> dict[str, str]:
        """Many `npm test` scripts set NODE_OPTIONS themselves, so a `node` of ours puts the preload back."""
        if not (path and (node := shutil.which("node", path=path))):
            return {}
        script = self._folder / sha256(os.fsencode(node)).hexdigest()[:8] / "node"
        if not script.exists():
            text = f'#!/bin/sh\nNODE_OPTIONS={quote(preload)}" $NODE_OPTIONS" exec {quote(node)} "$@"\n'
            script.parent.mkdir(exist_ok=True)
            script.write_bytes(os.fsencode(text))
            script.chmod(0o755)
        return {"PATH": os.pathsep.join([str(script.parent), path])}

    def _java_options(self, hosts: Hosts) -> str:
        properties = {
            **{f"{scheme}.proxyHost": "127.0.0.1" for scheme in ("http", "https")},
            **{f"{scheme}.proxyPort": self._port for scheme in ("http", "https")},
            "http.nonProxyHosts": "localhost|127.*|[::1]" if not hosts.local_ports else "",
            "javax.net.ssl.trustStore": self._java_trust_store,
        }
        return " ".join(f'"-D{name}={value}"' for name, value in properties.items())

    @cached_property
    def _java_trust_store(self) -> Path:
        """With ocx's authority alone: a host that is left alone is then passed on by ocx."""
        ours = pkcs12.PKCS12Certificate(x509.load_pem_x509_certificate(self._authority.encode()), b"ocx")
        path = self._folder / "trusted.p12"
        path.write_bytes(pkcs12.serialize_java_truststore([ours], NoEncryption()))
        return path

    @cached_property
    def _folder(self) -> Path:
        folder, owner = tempfile.mkdtemp(prefix="ocx-"), os.getpid()
        # A forked child that exits must not take it from its parent.
        atexit.register(lambda: shutil.rmtree(folder, ignore_errors=True) if os.getpid() == owner else None)
        return Path(folder)
