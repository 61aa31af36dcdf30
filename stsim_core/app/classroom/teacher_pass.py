"""Who is the teacher: whoever's browser holds the pass, a cookie that no page can read.

The secret link gives it, and so does a second port on loopback, to a browser at this machine.
Headers alone would not do for that, since a tunnel delivers whatever a visitor cares to send. But
it delivers that only to the app's own port.
"""

import hashlib
import hmac
import os
import secrets
import socket
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

from starlette.requests import HTTPConnection
from streamlit import config

from stsim_core.app.access import comes_from_here
from stsim_core.base.cache import once
from stsim_core.base.errors import StsimError

_SHORTEST = 16


@once(maxsize=1)
def secret() -> str:
    chosen = os.environ.get("STSIM_TEACHER_SECRET") or secrets.token_urlsafe(18)
    if len(chosen) < _SHORTEST:
        raise StsimError(f"STSIM_TEACHER_SECRET needs at least {_SHORTEST} characters.")
    return chosen


def app_address() -> str:
    path, port = (config.get_option(f"server.{name}") for name in ("baseUrlPath", "port"))
    local = f"http://localhost:{port}/{path.strip('/')}"
    return os.environ.get("STSIM_SHARED_AT", local).rstrip("/") + "/"


def is_secret(offered: str) -> bool:
    return hmac.compare_digest(offered.encode(), secret().encode())


def _pass() -> tuple[str, str]:
    """Cookies ignore ports, so the name tells two servers on one machine apart."""
    name = f"stsim-teacher-{config.get_option('server.port')}"
    return name, hashlib.sha256(secret().encode()).hexdigest()


def pass_cookie(secure: bool = False) -> str:
    path = "/" + config.get_option("server.baseUrlPath").strip("/")
    return (
        "{}={}".format(*_pass()) + f"; Path={path}; HttpOnly; SameSite=Strict" + "; Secure" * secure
    )


def is_own_page(request: HTTPConnection) -> bool:
    """False for another site's page, or another port's, which a browser sends cookies for too."""
    headers = request.headers
    hosts = headers.get("host"), headers.get("x-forwarded-host")
    if headers.get("sec-fetch-site", "none") not in ("same-origin", "none"):
        return False
    return "origin" not in headers or headers["origin"].partition("://")[2] in hosts


def is_teacher(request: HTTPConnection) -> bool:
    name, value = _pass()
    held = request.cookies.get(name, "")
    return hmac.compare_digest(held.encode(), value.encode()) and is_own_page(request)


def door_for(request: HTTPConnection) -> str | None:
    """Where a browser that seems to be at this machine can prove it."""
    peer = request.client.host.removeprefix("::ffff:") if request.client else "unknown"
    if not _is_direct(None if peer in ("127.0.0.1", "::1") else peer, dict(request.headers)):
        return None
    host = request.headers["host"].rpartition(":")[0]
    return f"http://{host}:{_door(host == '[::1]')}/"


def _is_direct(address: str | None, headers: dict[str, str]) -> bool:
    port = f":{config.get_option('server.port')}"
    return comes_from_here(address, headers) and headers["host"].endswith(port)


class _Doorkeeper(BaseHTTPRequestHandler):
    timeout = 5

    def do_POST(self) -> None:
        headers = {name.lower(): value for name, value in self.headers.items()}
        app = urlsplit(headers.get("origin", "")).netloc
        same_name = headers.get("host", "").rpartition(":")[0] == app.rpartition(":")[0]
        allowed = same_name and _is_direct(None, headers | {"host": app})
        self.send_response(204 if allowed else 403)
        if allowed:
            self.send_header("Set-Cookie", pass_cookie())
            self.send_header("Access-Control-Allow-Origin", headers["origin"])
            self.send_header("Access-Control-Allow-Credentials", "true")
        self.end_headers()

    def log_message(self, *_: object) -> None:
        pass


@once(maxsize=2)
def _door(ipv6: bool) -> int:
    class Door(ThreadingHTTPServer):
        address_family = socket.AF_INET6 if ipv6 else socket.AF_INET

        def server_bind(self) -> None:  # the inherited one looks the machine's name up
            self.socket.bind(self.server_address)

    door = Door(("::1" if ipv6 else "127.0.0.1", 0), _Doorkeeper)
    threading.Thread(target=door.serve_forever, args=(None,), daemon=True).start()
    return int(door.socket.getsockname()[1])
