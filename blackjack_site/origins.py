"""Lets only the site's own pages open a socket."""

from collections.abc import Awaitable, Callable
from io import BytesIO
from typing import Any

from django.core.exceptions import DisallowedHost
from django.core.handlers.asgi import ASGIRequest
from django.middleware.csrf import CsrfViewMiddleware

Application = Callable[[Any, Any, Any], Awaitable[None]]


def same_origin_only(application: Application) -> Application:
    """Channels' own validator ignores the port, and admits anyone if ALLOWED_HOSTS is `*`."""

    async def guarded(scope: Any, receive: Any, send: Any) -> None:
        if _is_from_this_site(handshake_request(scope)):
            await application(scope, receive, send)
        else:
            await receive()
            await send({"type": "websocket.close"})  # Before accepting, this is a 403.

    return guarded


def handshake_request(scope: dict[str, Any]) -> ASGIRequest:
    """A socket's handshake as a request, so its host, cookies and language read as a page's do."""
    scheme = "https" if scope.get("scheme") == "wss" else "http"
    request = ASGIRequest(scope | {"method": "GET", "scheme": scheme}, BytesIO())
    # Reads the CSRF cookie, so that forms in frames get tokens that match it.
    CsrfViewMiddleware(_never_called).process_request(request)
    return request


def _is_from_this_site(request: ASGIRequest) -> bool:
    try:
        own = f"{request.scheme}://{request.get_host()}"
    except DisallowedHost:
        return False
    return request.headers.get("Origin", "").lower() == own.lower()


def _never_called(request: object) -> Any:
    raise AssertionError("A handshake has no response.")
