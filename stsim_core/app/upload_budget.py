"""The server's memory for visitors' own data: one budget for all, and nobody's is dropped for room.

It is not the cache, whose entries can be worked out again and so may go at any time.
"""

import asyncio
import ctypes
import platform
import re
import sys
import threading
from collections.abc import Callable
from time import monotonic
from typing import Any

from starlette.datastructures import Headers
from starlette.formparsers import MultiPartParser
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send
from streamlit import runtime

from stsim_core.base.errors import StsimError
from stsim_core.corpora.file_limits import MAX_MEGABYTES

Place = tuple[str, str]  # a session's id, and a name within it

MOST_BYTES = 150 << 20
FOR_SMALL_FILES = 20 << 20  # of those, so that a few large files cannot shut out a class
SMALL_BYTES = 2 << 20
UNREAD = 2  # until a file is read, it counts this many times its size
ABSENT_SECONDS = 120  # as long as Streamlit lets a visitor come back to their session
FULL = (
    "The server has no room for this data just now, as other visitors' files fill its memory. "
    "Try a smaller file, or again in a few minutes."
)
_M_MMAP_THRESHOLD = -3  # from malloc.h
_SWEEP_SECONDS = 10
_UNTAKEN_SECONDS = 60
_UPLOAD = re.compile(r"/_stcore/upload_file/([^/]+)/([^/]+)$")


class UploadBudget:
    def __init__(self) -> None:
        self._lock = threading.RLock()
        self._held: dict[Place, tuple[Any, int]] = {}
        self._absent: dict[str, float] = {}  # since when, by session

    def get(self, place: Place) -> Any:
        return self._held.get(place, (None, 0))[0]

    def hold(self, place: Place, value: object, size: int) -> None:
        """In place of what was there, which stays if there is no room."""
        with self._lock:
            others = sum(size for at, (_, size) in self._held.items() if at != place)
            if others + size > MOST_BYTES - FOR_SMALL_FILES * (size > SMALL_BYTES):
                raise StsimError(FULL)
            self._held[place] = value, size

    def resize(self, place: Place, value: object, size: int) -> None:
        """Unless it was released meanwhile. If it has outgrown the room, it goes."""
        with self._lock:
            if self.get(place) is value:
                self.release(place)
                self.hold(place, value, size)

    def release(self, place: Place) -> None:
        with self._lock:
            self._held.pop(place, None)

    def sweep(self, is_present: Callable[[str], bool], now: float) -> None:
        """Release what belongs to sessions that have ended."""
        with self._lock:
            absent = {session for session, _ in self._held if not is_present(session)}
            self._absent = {session: self._absent.get(session, now) for session in absent}
            for place in list(self._held):
                if now - self._absent.get(place[0], now) >= ABSENT_SECONDS:
                    self.release(place)


BUDGET = UploadBudget()


def release_arrival(session: str, file_id: str) -> None:
    """Drop Streamlit's own copy of a file, which it would keep to the end of the session."""
    if runtime.exists():
        files: Any = runtime.get_instance().uploaded_file_mgr
        files.remove_file(session, file_id)
    BUDGET.release((session, file_id))


class UploadGate:
    """Middleware: a file is let in only if the budget has room for it."""

    def __init__(self, app: ASGIApp) -> None:
        self.app, self.sweeping = app, False
        MultiPartParser.spool_max_size = sys.maxsize  # or a file over 1 MB would go to disk
        if platform.libc_ver()[0] == "glibc":  # which else keeps each thread's freed buffers
            ctypes.CDLL(None).mallopt(_M_MMAP_THRESHOLD, 4 << 20)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "websocket" and not self.sweeping:
            self._sweep()
        found = scope.get("method") == "PUT" and _UPLOAD.search(scope["path"])
        if not found or not runtime.get_instance().is_active_session(found[1]):
            return await self.app(scope, receive, send)
        size = int(Headers(scope=scope).get("content-length", sys.maxsize))
        try:
            BUDGET.hold((found[1], found[2]), None, UNREAD * min(size, MAX_MEGABYTES << 20))
        except StsimError:
            # For an error the uploader shows only a number. So the page finds the file missing,
            # and says why.
            while (await receive()).get("more_body"):
                pass
            return await Response(status_code=204)(scope, receive, send)
        try:
            await self.app(scope, receive, send)
        finally:  # the page takes it at once, unless the visitor has moved on
            loop = asyncio.get_running_loop()
            loop.call_later(_UNTAKEN_SECONDS, release_arrival, found[1], found[2])

    def _sweep(self) -> None:
        self.sweeping = True
        asyncio.get_running_loop().call_later(_SWEEP_SECONDS, self._sweep)
        BUDGET.sweep(runtime.get_instance().is_active_session, monotonic())
