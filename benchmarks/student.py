"""A visitor who speaks Streamlit's protocol directly, as a browser on another machine would."""

import asyncio
import json
import re
import time
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from urllib.parse import urlencode

import requests
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import connect

MARK = re.compile(r"pupil\d+x")  # a word that is one student's alone


@dataclass
class Run:
    """One action, timed from its message to the end of the server's answer."""

    seconds: float = 0.0
    painted: float | None = None  # when the first board with the student's own words came
    html: str = ""  # all that the page then shows
    queued: bool = False  # a place in the queue was shown
    faults: list[str] = field(default_factory=list)


class Student:
    def __init__(self, socket, address: str, mark: str) -> None:
        self.socket, self.address, self.mark = socket, address, mark
        self.query = self.page = self.session = self.board = self.browser = self.tab = ""
        self.uploaders: list[str] = []
        self.cached: dict[str, ForwardMsg] = {}

    async def open(self, page: str = "", **parameters: object) -> Run:
        message = BackMsg()
        message.rerun_script.page_name, self.query = page, urlencode(parameters)
        return await self._run(message)

    async def click(self, **changes: str) -> Run:
        """A button on the page's last board, as board.js reports it."""
        return await self._trigger(self.board, "change", changes)

    async def take_turn(self) -> Run:
        """The run that the class asks for, as browser.js reports it."""
        return await self._trigger(self.browser, "turn", 1)

    async def _trigger(self, component: str, event: str, value: object) -> Run:
        message = BackMsg()
        name = f"$$STREAMLIT_INTERNAL_KEY_{component}__events"
        click = message.rerun_script.widget_states.widgets.add(id=name)
        click.json_trigger_value = json.dumps([{"event": event, "value": value}])
        return await self._run(message)

    async def upload(self, data: bytes, name: str = "pairs.csv") -> Run:
        message = BackMsg()
        asking = message.file_urls_request
        asking.request_id, asking.session_id = self.mark, self.session
        asking.file_names.append(name)
        await self.socket.send(message.SerializeToString())
        while not (answer := await self._receive()).HasField("file_urls_response"):
            pass
        (urls,) = answer.file_urls_response.file_urls
        if refusal := await asyncio.to_thread(self._put, urls.upload_url, name, data):
            return Run(html=refusal)
        message = BackMsg()
        widget = message.rerun_script.widget_states.widgets.add(id=self.uploaders[0])
        file = widget.file_uploader_state_value.uploaded_file_info.add(name=name, size=len(data))
        file.file_id = urls.file_id
        file.file_urls.CopyFrom(urls)
        return await self._run(message)

    def _put(self, path: str, name: str, data: bytes) -> str:
        with requests.Session() as http:
            http.trust_env = False
            token = http.get(f"http://{self.address}/_stcore/health").cookies["_streamlit_xsrf"]
            sent = {"files": {"file": (name, data)}, "headers": {"X-Xsrftoken": token}}
            answer = http.put(f"http://{self.address}{path}", timeout=300, **sent)
        return "" if answer.ok else f"refused: {answer.text}"

    async def _receive(self) -> ForwardMsg:
        answer = ForwardMsg.FromString(await self.socket.recv())
        if answer.metadata.cacheable:
            self.cached = {**dict([*self.cached.items()][-5:]), answer.hash: answer}
        if answer.ref_hash:
            answer.delta.CopyFrom(self.cached[answer.ref_hash].delta)
        return answer

    async def _run(self, message: BackMsg) -> Run:
        rerun, run, start, shown = message.rerun_script, Run(), time.monotonic(), {}
        rerun.query_string, rerun.page_script_hash = self.query, self.page * (not rerun.page_name)
        rerun.cached_message_hashes.extend(self.cached)
        await self.socket.send(message.SerializeToString())
        while True:
            answer = await self._receive()
            kind, element = answer.WhichOneof("type"), answer.delta.new_element
            if (
                kind == "script_finished"
                and answer.script_finished != answer.FINISHED_EARLY_FOR_RERUN
            ):
                break
            if kind == "new_session":
                self.session = answer.new_session.initialize.session_id or self.session
                shown, self.uploaders = {}, []
            elif kind == "page_info_changed":
                self.query = answer.page_info_changed.query_string
            elif kind == "navigation":
                self.page = answer.navigation.page_script_hash
            elif element.HasField("file_uploader"):
                self.uploaders.append(element.file_uploader.id)
            elif element.HasField("exception"):
                run.faults.append("an exception")
            elif element.HasField("progress"):
                run.queued |= "in the queue" in element.progress.text
            elif element.HasField("html") and "stsim-head" not in element.html.body[:40]:
                shown[tuple(answer.metadata.delta_path)] = element.html.body
            elif element.bidi_component.component_name == "stsim_browser":
                self.browser = element.bidi_component.id
                self.tab = json.loads(element.bidi_component.json)["id"]
            elif element.bidi_component.component_name == "stsim_board":
                self.board = element.bidi_component.id
                html = shown[tuple(answer.metadata.delta_path)] = json.loads(
                    element.bidi_component.json
                )["html"]
                if run.painted is None and self.mark in html:
                    run.painted = time.monotonic() - start
        run.seconds, run.html = time.monotonic() - start, "".join(shown.values())
        run.faults += ["a warning"] * ('class="note warning"' in run.html)
        run.faults += ["another's text"] * bool(set(MARK.findall(run.html)) - {self.mark})
        return run


class Phone:
    """A tab's connection to the live class. `now` is all that the server has said so far."""

    def __init__(self, socket) -> None:
        self.socket, self.now, self.sent, self.log = socket, {}, 0, []
        self.news = asyncio.Condition()

    async def listen(self) -> None:
        async for message in self.socket:
            self.log.append(message)
            self.now |= json.loads(message)
            async with self.news:
                self.news.notify_all()

    async def say(self, do: str, about: object = None, **more: object) -> None:
        """Returns once the server has dealt with it."""
        self.sent += 1
        await self.socket.send(json.dumps({"do": do, "about": about, "number": self.sent, **more}))
        await self.until(lambda now: now.get("heard") == self.sent)

    async def until(self, holds) -> None:
        async with self.news:
            await self.news.wait_for(lambda: holds(self.now))

    async def answer(self, typed: str) -> None:
        await self.say("answer", typed, round=self.now["round"].split()[0])


@asynccontextmanager
async def phone(port: int, browser: object, tab: str = "", cookie: str = "", **hello: object):
    address = f"localhost:{port}"
    options = {"origin": f"http://{address}", "proxy": None, "ping_interval": None}
    url, headers = f"ws://{address}/class/live?browser={browser}", {"Cookie": cookie}
    async with connect(url, additional_headers=headers, **options) as socket:
        line = Phone(socket)
        listening = asyncio.create_task(line.listen())
        await line.say("hello", tab=tab, **hello)
        yield line
        listening.cancel()


def teachers_cookie(port: int, secret: str) -> str:
    """As the secret link gives it."""
    with requests.Session() as http:
        http.trust_env = False
        url = f"http://localhost:{port}/class/teacher"
        reply = http.get(url, params={"secret": secret}, allow_redirects=False)
    return reply.headers.get("Set-Cookie", "").partition(";")[0]


@asynccontextmanager
async def student(port: int, number: int):
    address = f"localhost:{port}"
    options = {"origin": f"http://{address}", "max_size": None, "proxy": None}
    options |= {"subprotocols": ["streamlit"], "open_timeout": 60, "ping_interval": None}
    async with connect(f"ws://{address}/_stcore/stream", **options) as socket:
        yield Student(socket, address, f"pupil{number}x")
