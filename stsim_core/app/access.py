"""Who may make the server contact another machine."""

import logging
import re
from collections.abc import Mapping

import streamlit as st
from streamlit import net_util
from streamlit.web import skills

_LOOPBACK = re.compile(r"(localhost|127\.0\.0\.1|\[::1\])(:\d+)?")
_PROXY_HEADERS = ("forwarded", "x-forwarded-for", "x-forwarded-host", "x-real-ip", "via")


def is_local() -> bool:
    """Whether this visitor sits at the server's own machine."""
    return comes_from_here(st.context.ip_address, st.context.headers.to_dict())


def comes_from_here(address: str | None, headers: Mapping[str, str]) -> bool:
    """Streamlit gives no address for loopback, but a proxy on this machine is loopback too.

    So the browser must also have asked for a loopback name, with no sign of a proxy between,
    from the app's own page and not from another that is open in it.
    """
    headers = {name.lower(): value for name, value in headers.items()}
    return (
        address is None
        and not any(name in headers for name in _PROXY_HEADERS)
        and bool(_LOOPBACK.fullmatch(host := headers.get("host", "")))
        and headers.get("origin", "").partition("://")[2] == host
    )


def stay_offline() -> None:
    """Switch off what Streamlit has no option against. These private names set its ceiling."""
    # It asks an outside service for this machine's address when a page from another origin tries
    # to connect. Unasked, it refuses that page.
    net_util.get_external_ip = net_util.get_internal_ip = lambda: None  # type: ignore[assignment]
    # It advertises an installer, in the terminal and over the page that a class is watching.
    skills.nudge_suppression_reason = lambda app_dir=None: "dismissed"
    skills.should_recommend_skills_in_console = lambda: False
    # Under `streamlit run`, its server logs a second Ctrl-C as a crash.
    logging.getLogger("uvicorn.error").addFilter(
        lambda record: not re.search("KeyboardInterrupt|CancelledError", record.getMessage())
    )
