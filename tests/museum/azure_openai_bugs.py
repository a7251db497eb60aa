"""Bugs that were fixed in clients of Azure OpenAI."""

import httpx
from msgspec.structs import replace
from seams import exhibit

import ocx
from ocx.adapters.azure_openai.adapter import AzureOpenAIAdapter
from ocx.runtime.addresses import is_loopback


@exhibit("https://github.com/brainlid/langchain/pull/93")
class KeySentAsBearer(AzureOpenAIAdapter):
    """The key is sent as OpenAI takes it, and not in `api-key`."""

    def headers(self, access):
        return {"authorization": f"Bearer {access.token}"}


@exhibit("https://github.com/openai/openai-python/issues/3516")
class KeyFollowsARedirect(AzureOpenAIAdapter):
    """On a redirect to another origin, the HTTP client drops `Authorization` but does not know to drop `api-key`."""

    async def fetch_response(self, call, request):
        response = await call.open(request)
        here = httpx.URL(request.url)
        target = here.join(response.headers.get("location", ""))
        # Only the leak is modelled, and only as far as a test's own servers.
        if response.has_redirect_location and target.netloc != here.netloc and is_loopback(target.host):
            await call.release(response)
            response = await call.open(replace(request, url=str(target)))
        if not response.is_success:
            raise await call.refusal(response)
        return response


@exhibit("https://github.com/coder/coder/pull/26200")
class RateLimitTakenForSpentQuota(AzureOpenAIAdapter):
    """A 429 is final if its message has the word "quota", which Azure's passing rate limits have too."""

    def classify(self, fault):
        if fault.status == 429 and "quota" in (fault.message or "").lower():
            return ocx.AppError("QUOTA_EXCEEDED", status=429)
        return super().classify(fault)
