"""Why a provider would refuse a request."""

from collections.abc import Iterator, Mapping
from typing import Self

MISSHAPEN = (TypeError, KeyError, AttributeError, IndexError, ValueError)
"""A kit reads a body as the provider's schema says, so a body of another shape trips it with one of these."""
WRONG_SHAPE = "the body does not have this wire's shape"


class Problem(str):
    """A validator's sentence, which keeps the broken check apart from the request's own data.

    Reports group refused requests by `check`. A plain string will do for a sentence that holds no data.
    """

    check: str

    def __new__(cls, check: str, where: object = "") -> Self:
        problem = super().__new__(cls, f"{check} ({where})" if where else check)
        problem.check = check
        return problem

    @classmethod
    def among(cls, checks: Mapping[str, object], where: object = "") -> Iterator[Self]:
        """A problem for each check of the table whose value is true."""
        return (cls(check, where) for check, is_broken in checks.items() if is_broken)
