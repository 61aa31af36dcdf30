"""One page of a long list, and the buttons that turn it."""

from stsim_core.views.markup import Html, action, tag


def pager(count: int, page: int, name: str, size: int, things: str) -> tuple[slice, Html]:
    """The items to show, and buttons that set the field `name`. Past the end is the last page."""
    page = min(page, max(count - 1, 0) // size)
    first, last = page * size, min((page + 1) * size, count)
    turns = count > size and [
        action("Previous", to={name: page - 1}, disabled=not page, data_id="previous"),
        action("Next", to={name: page + 1}, disabled=last == count, data_id="next"),
    ]
    where = tag("span.soft", f"{first + 1:,} to {last:,} of {count:,} {things}")
    return slice(first, last), tag("div.chips", turns, where)
