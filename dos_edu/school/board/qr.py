"""QR codes."""

from functools import lru_cache

from dos_edu.art.markup import Html, svg, tag

QUIET_ZONE = 4  # In modules, as the standard asks.


@lru_cache(maxsize=8)  # The board and the projector show the same one at every redraw.
def qr_code(text: str, label: str) -> Html:
    """Dark on white in either theme, since many cameras cannot read the reverse."""
    import segno  # Only a teacher's page needs it.

    code = segno.make_qr(text, error="m")
    size = len(code.matrix) + 2 * QUIET_ZONE
    squares = "".join(
        f"M{x} {y}h1v1h-1z"
        for y, row in enumerate(code.matrix, QUIET_ZONE)
        for x, is_dark in enumerate(row, QUIET_ZONE)
        if is_dark
    )
    paper = tag("rect", width=size, height=size, fill="#fff")
    ink = tag("path", d=squares, fill="#000", shape_rendering="crispEdges")
    return svg("qr", size, size, paper, ink, label=label)
