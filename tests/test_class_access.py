"""Who may teach, and what a student's connection can do and hear, on a server of the test's own."""

import asyncio
import json
import re
from concurrent.futures import ThreadPoolExecutor

import pytest
import requests
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from benchmarks.student import phone, student, teachers_cookie
from tests.serving import serve


@pytest.fixture(scope="module")
def app():
    with serve() as running:
        get(running, "_stcore/health")  # answered only once the start-up is over
        running.secret = re.search(r"class/teacher\?secret=(\S+)", running.output())[1]
        running.cookie = teachers_cookie(running.port, running.secret)
        yield running
        assert "Traceback" not in running.output()


def request(method, url, **headers):
    with requests.Session() as http:
        http.trust_env = False
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        return http.request(method, url, headers=headers, allow_redirects=False, timeout=60)


def get(app, path, **headers):
    return request("GET", f"{app.url}/{path}", **headers)


def greeting(app, query="", origin=None, **headers):
    url = f"ws://localhost:{app.port}/class/live?browser=b{query}"
    headers = {name.replace("_", "-"): value for name, value in headers.items()}
    with connect(url, origin=origin or app.url, additional_headers=headers, proxy=None) as line:
        line.send(json.dumps({"do": "hello"}))
        return json.loads(line.recv(60))


def test_the_secret_link_leads_on_and_leaves_a_cookie_that_no_page_reads(app):
    reply = get(app, f"class/teacher?secret={app.secret}")
    assert (reply.status_code, reply.headers["Location"]) == (303, "../")
    cookie = reply.headers["Set-Cookie"]
    assert "HttpOnly" in cookie and "SameSite=Strict" in cookie and app.secret not in cookie
    assert greeting(app, Cookie=app.cookie, X_Forwarded_For="192.0.2.1")["teaching"]
    for wrong in ("", "é", app.secret[:-1]):
        assert "Set-Cookie" not in get(app, f"class/teacher?secret={wrong}").headers


def test_looking_local_is_not_enough(app):
    """A tunnel to the app's port can deliver these very headers. The door is on another port."""
    said = greeting(app)
    assert not said["teaching"] and not said["door"].startswith(app.url)
    cookie = request("POST", said["door"], Origin=app.url).headers["Set-Cookie"]
    assert cookie.startswith(app.cookie)
    for headers in (
        {},
        {"Origin": "http://elsewhere.example"},
        {"Origin": "http://localhost:1"},
        {"Origin": app.url, "Host": "elsewhere.example"},
        {"Origin": app.url, "X_Forwarded_For": "192.0.2.1"},
    ):
        assert "Set-Cookie" not in request("POST", said["door"], **headers).headers
    assert greeting(app, X_Forwarded_For="192.0.2.1")["door"] is None


def test_another_page_in_the_teachers_browser_gets_nothing(app):
    for origin in ("http://elsewhere.example", "http://localhost:1", "null"):
        with pytest.raises(InvalidStatus):
            greeting(app, origin=origin, Cookie=app.cookie)
    framed = greeting(app, "&framed", Cookie=app.cookie)
    assert not framed["teaching"] and not framed["door"]
    assert (
        get(app, "class/answers.csv", Cookie=app.cookie, Sec_Fetch_Site="same-site").status_code
        == 403
    )


@pytest.mark.parametrize("path", ["answers.csv", "lessons/wsi/key.html", "lessons/wsi/lesson.toml"])
def test_only_the_teacher_downloads(app, path):
    assert get(app, f"class/{path}").status_code == 403
    assert get(app, f"class/{path}", Cookie=app.cookie[:-1]).status_code == 403
    assert get(app, f"class/{path}", Cookie=app.cookie).status_code == 200


def test_a_student_can_only_answer_and_never_hears_the_answer_early(app):
    async def run():
        async with student(app.port, 1) as screen, student(app.port, 2) as page:
            await screen.open(step="cosine", word="virus", candidate=1, guess="yes")
            await page.open()
            async with (
                phone(app.port, "t", screen.tab, app.cookie) as teacher,
                phone(app.port, "s", page.tab, following=True, presenting=True) as pupil,
            ):
                assert not pupil.now["turn"], "the teacher's screen is private until a class starts"
                await teacher.say("ask")
                await screen.take_turn()
                await pupil.until(lambda now: now["round"] and now["turn"])
                seen = [(await page.take_turn()).html]
                assert 'data-step="cosine"' in seen[0]

                for do in (
                    "reveal",
                    "solve",
                    "close",
                    "again",
                    "ask",
                    "vote",
                    "make",
                    "end",
                    "join",
                ):
                    await pupil.say(do, True)
                    assert pupil.now["notice"] == "Only the teacher can do that."
                for junk in ("[", "[]", '{"do": []}', "x" * 10_000, b"\xff"):
                    await pupil.socket.send(junk)
                await pupil.answer("<b>rude words</b>")
                await pupil.say("answer", "0.5", round="of another day")
                assert "not counted" in pupil.now["notice"]
                await teacher.say("solve")  # not before the answers are in
                assert teacher.now["tally"] == "0 of 1 answered"

                await pupil.say("follow", False)
                for change in ({"answer": "show"}, {"guess": "no"}, {"locked": "no"}):
                    seen.append((await page.click(**change)).html)
                for elsewhere in ({"step": "senses"}, {"page": "debug"}, {"page": "compare"}):
                    seen.append((await page.click(**elsewhere)).html)
                    assert "could give the answer away" in seen[-1]
                seen.append((await page.open("lesson")).html)
                assert "waits until the teacher" in seen[-1]
                await pupil.answer("0.5")
                await teacher.say("reveal")
                await pupil.until(lambda now: "Round 1" in now["card"])
                heard = "".join(pupil.log + seen)
                assert not re.search(r"0\.128|0\.13\b", heard)
                assert app.secret not in heard + "".join(teacher.log)
                assert "rude" not in "".join(teacher.log)

                await teacher.say("solve")
                await pupil.until(lambda now: "The answer is 0.1" in now["card"])

    with ThreadPoolExecutor(1) as thread:  # Playwright may have a loop running in this one
        thread.submit(asyncio.run, asyncio.wait_for(run(), 120)).result()
