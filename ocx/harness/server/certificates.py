"""A certificate authority that lives in this process's memory, and a server's TLS settings for each host."""

import ssl

import trustme


class Authority:
    """A new one each time. Its key is never written, so nothing can be signed once the process has ended."""

    def __init__(self) -> None:
        self._authority = trustme.CA(organization_name="ocx")
        self._contexts: dict[str, ssl.SSLContext] = {}
        self.certificate = self._authority.cert_pem.bytes().decode()
        """What a client must trust, as PEM."""

    def context_for(self, host: str) -> ssl.SSLContext:
        """Serves as `host`, or as the name that the handshake gives. Raises ValueError for a name that cannot be."""
        if host not in self._contexts:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            self._authority.issue_cert(host).configure_cert(context)
            # The recorder asks the real host in the client's version of HTTP, and not every host has HTTP/2.
            context.set_alpn_protocols(["http/1.1", "h2"])
            context.num_tickets = 0
            context.sni_callback = self._choose
            self._contexts[host] = context
        return self._contexts[host]

    def _choose(self, connection: ssl.SSLObject | ssl.SSLSocket, name: str | None, _: object) -> None:
        if name:
            connection.context = self.context_for(name)
