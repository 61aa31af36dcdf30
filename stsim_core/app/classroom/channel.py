"""The class's own routes beside Streamlit's: a WebSocket for each tab, and the teacher's files."""

import asyncio
import json
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from urllib.parse import quote

from starlette.requests import Request
from starlette.responses import FileResponse, PlainTextResponse, RedirectResponse, Response
from starlette.routing import BaseRoute, Route, WebSocketRoute
from starlette.websockets import WebSocket, WebSocketDisconnect
from streamlit import config

from stsim_core.app.classroom import class_view, teacher_pass
from stsim_core.app.classroom.commands import obey
from stsim_core.app.classroom.polls import answers_csv
from stsim_core.app.classroom.room import MOST_SEATS, ROOM, Seat
from stsim_core.app.lesson import shelf
from stsim_core.app.lesson.lesson_file import write_lesson
from stsim_core.app.lesson.lesson_sheet import lesson_sheet
from stsim_core.base.errors import StsimError
from stsim_core.corpora.csv_output import for_spreadsheet

_LONGEST_MESSAGE = 2_000  # from a student
_PAUSE_SECONDS = 0.05  # between two messages to a tab, so that a burst of answers makes few
_PRIVATE = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff"}


def routes() -> list[BaseRoute]:
    return [
        WebSocketRoute(f"{_base()}class/live", _live),
        Route(f"{_base()}class/live.js", _script),
        Route(f"{_base()}class/teacher", _enter),
        Route(f"{_base()}class/answers.csv", _answers),
        Route(f"{_base()}class/lessons/{{name}}/{{file}}", _lesson_file),
    ]


@asynccontextmanager
async def lifespan(app: object) -> AsyncIterator[None]:
    ROOM.loop = asyncio.get_running_loop()
    print(
        "  To teach from another device, open this. Keep it off the projector:\n"
        f"  {teacher_pass.app_address()}class/teacher?secret={quote(teacher_pass.secret())}\n",
        flush=True,
    )
    pacing = asyncio.create_task(ROOM.pace())
    yield
    pacing.cancel()


def _base() -> str:
    return f"/{config.get_option('server.baseUrlPath').strip('/')}/".replace("//", "/")


async def _live(socket: WebSocket) -> None:
    browser = socket.query_params.get("browser", "")
    if not (teacher_pass.is_own_page(socket) and 0 < len(browser) <= 64):
        return await socket.close(1008)
    if len(ROOM.seats) >= MOST_SEATS:
        return await socket.close(1013)
    await socket.accept()
    trusted = "framed" not in socket.query_params  # another site could steer the teacher's clicks
    seat = Seat(browser, trusted and teacher_pass.is_teacher(socket))
    door = teacher_pass.door_for(socket) if trusted and not seat.teaching else None
    ROOM.seats.add(seat)
    ROOM.tell_teachers()
    sender = asyncio.create_task(_send(socket, seat, door))
    try:
        while (frame := await socket.receive())["type"] == "websocket.receive":
            await _hear(seat, frame.get("text") or "")
    finally:
        sender.cancel()
        ROOM.seats.discard(seat)
        ROOM.tell_teachers()


async def _hear(seat: Seat, text: str) -> None:
    message = None
    if seat.teaching or len(text) <= _LONGEST_MESSAGE:
        with suppress(ValueError, RecursionError):
            message = json.loads(text)
    if not isinstance(message, dict):
        return
    if message.get("do") != "hello":  # a tab sends that by itself, before anyone has read this
        seat.notice = ""
    try:
        await obey(seat, message)
    except StsimError as error:
        seat.notice = str(error)
    if type(number := message.get("number")) is int:
        seat.heard = number
    seat.stale.set()


async def _send(socket: WebSocket, seat: Seat, door: str | None) -> None:
    """Only what differs from the last message."""
    sent: dict[str, object] = {}
    with suppress(WebSocketDisconnect, RuntimeError):  # it closed meanwhile
        while await seat.stale.wait():
            seat.stale.clear()
            now = _standing(seat) | {"door": door}
            if news := {k: v for k, v in now.items() if k not in sent or sent[k] != v}:
                sent = now
                await socket.send_json(news)
                await asyncio.sleep(_PAUSE_SECONDS)


def _standing(seat: Seat) -> dict[str, object]:
    standing = {
        "server": ROOM.id,
        "teaching": seat.teaching,
        "bar": class_view.top_bar(ROOM, seat),
        "card": class_view.card(ROOM, seat),
        "round": ROOM.poll and f"{ROOM.poll.rounds[-1].id} {bool(ROOM.round)}",
        "notice": seat.notice,
        "heard": seat.heard,
        "turn": seat.tab.turn,
    }
    if not seat.teaching:
        return standing
    return standing | {
        "tally": class_view.tally(ROOM, seat),
        "presenting": ROOM.presenter is seat.tab,
        "asked": bool(ROOM.polls),
        "draft": shelf.draft_text(),
    }


async def _script(request: Request) -> Response:
    path, headers = Path(__file__).with_name("live.js"), {"Cache-Control": "no-cache"}
    return FileResponse(path, media_type="text/javascript", headers=headers)


async def _enter(request: Request) -> Response:
    """The secret link. It leads straight on, so the address bar never shows the secret."""
    if not teacher_pass.is_secret(request.query_params.get("secret", "")):
        return RedirectResponse("../#old-link", 303, _PRIVATE)
    cookie = teacher_pass.pass_cookie(secure=request.url.scheme == "https")
    return RedirectResponse("../", 303, _PRIVATE | {"Set-Cookie": cookie})


def _refusal() -> Response:
    return PlainTextResponse("Only the teacher can download this.", 403)


async def _answers(request: Request) -> Response:
    if not teacher_pass.is_teacher(request):
        return _refusal()
    return _download(for_spreadsheet(answers_csv(ROOM.polls)), "stsim-answers.csv", "text/csv")


def _lesson_file(request: Request) -> Response:
    """Starlette runs this in a thread, as a sheet may take the engine a while."""
    name, file = request.path_params["name"], request.path_params["file"]
    teaching = teacher_pass.is_teacher(request)
    if file != "worksheet.html" and not teaching:
        return _refusal()
    lesson = shelf.lessons(teaching).get(name)
    if not lesson or file not in ("worksheet.html", "key.html", "lesson.toml"):
        return PlainTextResponse("There is no such lesson.", 404)
    if file == "lesson.toml":
        return _download(write_lesson(lesson).encode(), file, "application/toml")
    try:
        sheet = lesson_sheet(lesson, solved=file == "key.html")
    except StsimError as error:
        return PlainTextResponse(str(error), 422)
    return _download(sheet.encode(), f"stsim-{name}-{file}", "text/html")


def _download(data: bytes, name: str, kind: str) -> Response:
    headers = _PRIVATE | {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(data, media_type=kind, headers=headers)
