"""Who may start a download onto the server."""

import re
from collections.abc import Mapping

import streamlit as st

_LOOPBACK = re.compile(r"(https?://)?(localhost|127\.0\.0\.1|\[::1\])(:\d+)?")
_PROXY_HEADERS = ("forwarded", "x-forwarded-for", "x-forwarded-host", "x-real-ip", "via")


def is_local() -> bool:
    """Whether this visitor sits at the server's own machine."""
    return comes_from_here(st.context.ip_address, st.context.headers.to_dict())


def comes_from_here(address: str | None, headers: Mapping[str, str]) -> bool:
    """Streamlit gives no address for loopback, but a proxy on this machine is loopback too.

    So the browser must also have asked for a loopback name, with no sign of a proxy between.
    """
    headers = {name.lower(): value for name, value in headers.items()}
    return (
        address is None
        and not any(name in headers for name in _PROXY_HEADERS)
        and all(_LOOPBACK.fullmatch(headers.get(name, "")) for name in ("origin", "host"))
    )
