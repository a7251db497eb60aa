"""Where an account's requests go, and which of Kiro's two clients they must look like."""

import re
from collections.abc import Mapping
from hashlib import sha256
from typing import NamedTuple
from uuid import uuid4

from ocx.contract.config import ProviderConfig
from ocx.contract.errors import AppError
from ocx.runtime.turn import Access

REGION = re.compile(r"[a-z]{2}(-[a-z]+)+-[0-9]")
RUNTIME_ORIGIN = re.compile(rf"https://runtime\.{REGION.pattern}\.kiro\.dev:443")
VERSIONS = {"ide": "1.0.0", "ideSdk": "1.0.27", "cliSdk": "1.3.15"}
HOSTS = {
    "runtime": "https://runtime.{}.kiro.dev/",
    "fallback": "https://q.{}.amazonaws.com/",
    "models": "https://management.{}.kiro.dev/",
    "oidc": "https://oidc.{}.amazonaws.com/token",
    "social": "https://prod.{}.auth.desktop.kiro.dev/refreshToken",
}
_DEFAULT_REGION = "us-east-1"
_KEY_PREFIX = "ksk_"
# Every Builder ID account sends this public constant. It says nothing of the account's region.
_BUILDER_ID = "arn:aws:codewhisperer:us-east-1:638616132270:profile/AAAACCCCXXXX"


class Account(NamedTuple):
    token: str
    region: str
    arn: str | None
    is_ide: bool
    """An account with a profile of its own is served as the IDE; any other, as the CLI."""

    def __repr__(self) -> str:
        return f"Account(in {self.region})"

    @classmethod
    def of(cls, config: ProviderConfig, access: Access) -> "Account":
        token, details = access.token or "", access.details
        named = config.profile_arn or details.get("profileArn")
        own = None if named == _BUILDER_ID else named
        of_arn = "".join((own or "").split(":")[3:4])
        region = checked_region(config.region or details.get("region") or of_arn or details.get("ssoRegion"))
        if token.startswith(_KEY_PREFIX):
            return cls(token, region, None, is_ide=False)
        is_builder_id = "clientId" in details or named == _BUILDER_ID
        return cls(token, region, own or (_BUILDER_ID if is_builder_id else None), own is not None)

    @property
    def origin(self) -> str:
        return "AI_EDITOR" if self.is_ide else "KIRO_CLI"

    def headers(self, target: str, versions: Mapping[str, str]) -> dict[str, str]:
        if self.is_ide:
            installation = sha256((self.arn or "").encode()).hexdigest()
            agent = f"aws-sdk-js/{versions['ideSdk']} KiroIDE-{versions['ide']}-{installation}"
            shape = {"accept": "application/vnd.amazon.eventstream", "x-amzn-kiro-agent-mode": "vibe"}
        else:
            agent = f"aws-sdk-rust/{versions['cliSdk']} app/AmazonQ-For-CLI"
            shape = {"amz-sdk-request": "attempt=1; max=3"}
        optional = {
            "authorization": self.token and f"Bearer {self.token}",
            "tokentype": "API_KEY" if self.token.startswith(_KEY_PREFIX) else None,
            "x-amzn-kiro-profile-arn": self.arn,
        }
        return {
            "content-type": "application/x-amz-json-1.0",
            "x-amz-target": target,
            "x-amzn-codewhisperer-optout": "true",
            "amz-sdk-invocation-id": str(uuid4()),
            "user-agent": agent,
            "x-amz-user-agent": agent,
            **shape,
            **{name: value for name, value in optional.items() if value},
        }


def checked_region(region: str | None) -> str:
    """It becomes part of a host's name, to which a token is sent."""
    if region and not REGION.fullmatch(region):
        raise AppError("CONFIG_INVALID", "The Kiro region is not an AWS region's name, such as us-east-1.")
    return region or _DEFAULT_REGION
