"""Whose a token is. Kiro's report of an account's limits is the one answer that says so."""

import msgspec

from ocx.adapters.kiro.account import Account
from ocx.runtime.call import Call
from ocx.runtime.http.request import HttpRequest

TARGET = "KiroControlPlaneBearerService.GetUsageLimits"


class _User(msgspec.Struct, rename="camel"):
    user_id: str


class _Limits(msgspec.Struct, rename="camel"):
    user_info: _User


_LIMITS = msgspec.json.Decoder(_Limits)


async def user_id(call: Call, account: Account, url: str, headers: dict[str, str]) -> str:
    """The id of the account's user. Raises AppError."""
    asking = {"origin": "AI_EDITOR", **({"profileArn": account.arn} if account.arn else {})}
    return (await call.fetch_json(HttpRequest(url, headers, msgspec.json.encode(asking)), _LIMITS)).user_info.user_id
