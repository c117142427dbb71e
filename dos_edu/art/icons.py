"""Line icons, and the two-card mascot who gives feedback."""

from functools import cache

from dos_edu.art.markup import Html, svg, tag

_ICONS = {
    "home": "M3 11l9-8 9 8M6 9v11h12V9M10 20v-6h4v6",
    "more": "M4.5 11.2h1v1.6h-1zM11.5 11.2h1v1.6h-1zM18.5 11.2h1v1.6h-1z",
    "eye": "M2 12q10-13 20 0Q12 25 2 12M9 12a3 3 0 1 0 6 0 3 3 0 1 0-6 0",
    "search": "M3 10a7 7 0 1 0 14 0 7 7 0 1 0-14 0M15 15l6 6",
    "question": "M7.5 8a4.5 4.5 0 1 1 7 3.7Q12 13 12 15.5M12 20v.5",
    "bulb": "M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8zM10 21h4",
    "cards": "M10 3h10v15H10zM10 6L3 8l4 14 9-3",
    "keyboard": "M2 6h20v13H2zM6 10h.5M10 10h.5M14 10h.5M18 10h.5M8 15h8",
    "check": "M4 13l5 5L20 6",
    "none": "M3 12a9 9 0 1 0 18 0 9 9 0 1 0-18 0M6 6l12 12",
    "next": "M4 12h16M13 5l7 7-7 7",
    "again": "M4 4v6h6M4.5 10A8 8 0 1 1 5 16",
    "note": "M9 18V5l11-2v13M9 18a3 3 0 1 1-6 0 3 3 0 0 1 6 0M20 16a3 3 0 1 1-6 0 3 3 0 0 1 6 0",
    "speaker": "M3 9h4l5-5v16l-5-5H3zM16 9q3 3 0 6M19 6q5 6 0 12",
    "star": "M12 2.5l3 6.2 6.7 1-4.9 4.7 1.2 6.8-6-3.2-6 3.2 1.2-6.8L2.3 9.7l6.7-1z",
    "undo": "M9 4L4 9l5 5M4 9h11a5.5 5.5 0 0 1 0 11h-4",
    "pause": "M8 5v14M16 5v14",
    "cup": "M7 3h10v7a5 5 0 0 1-4 5v3h3v3H8v-3h3v-3a5 5 0 0 1-4-5z"
    "M7 5H2q0 7 5.5 7L7 10Q4 9.5 4 6.5h3zM17 5h5q0 7-5.5 7l.5-2q3-.5 3-3.5h-3z",
    "heart": "M12 21C-3 11 5-1 12 7c7-8 15 4 0 14z",
    "flag": "M5 22V3M5 4h14l-3 4.5 3 4.5H5",
    "map": "M3 6l6-2 6 2 6-2v14l-6 2-6-2-6 2zM9 4v14M15 6v14",
    "shout": "M3 4h18v13H11l-5 4v-4H3zM12 7.5V11M12 13.7v.1",
    "catch": "M10 12V4a1.5 1.5 0 0 1 3 0v6l6 1.5V16q0 5-6 5-4 0-8-7 2-2 5 1z",
    "person": "M8 7a4 4 0 1 0 8 0 4 4 0 1 0-8 0M4 21q1-7 8-7t8 7",
    "people": "M5 8a3 3 0 1 0 6 0 3 3 0 1 0-6 0M2 20q0-6 6-6t6 6M15 5a3 3 0 0 1 0 6M17 14q5 1 5 6",
    "leave": "M10 4H4v16h6M10 12h11M16 7l5 5-5 5",
    "bot": "M4 8h16v12H4zM12 8V3M9 13v1M15 13v1M1.5 13v2M22.5 13v2",
    "pencil": "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
    "upload": "M12 16V4M7 9l5-5 5 5M4 15v5h16v-5",
    "download": "M12 4v12M7 11l5 5 5-5M4 15v5h16v-5",
    "expand": "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
    "box": "M4 4h16v16H4z",
    "ticked": "M4 4h16v16H4zM8 12l3 3 5-6",
    "link": "M10 14l4-4M11 7l2-2a4 4 0 0 1 6 6l-2 2M13 17l-2 2a4 4 0 0 1-6-6l2-2",
    "code": "M8 6l-6 6 6 6M16 6l6 6-6 6",
    "book": "M12 6Q8 3 3 5v14q5-2 9 1 4-3 9-1V5q-5-2-9 1v14",
}

_MOUTHS = {"good": "M31 39q9 15 18 0z", "wrong": "M35 44q5-3 10 0", "info": "M33 41q7 7 14 0"}
_SIGNS = {"good": "M7.5 12.5l3 3 6-7", "wrong": "M12 7v6M12 16.8v.1", "info": "M12 7.2v.1M12 11v6"}


@cache
def icon(name: str) -> Html:
    return svg(f"icon.icon-{name}", 24, 24, tag("path", d=_ICONS[name]))


@cache
def plain_mark(tone: str) -> Html:
    """What older readers see in place of the mascot."""
    ring = tag("circle", cx=12, cy=12, r=10.5, stroke_width=1.6)
    return svg("icon.plain-mark", 24, 24, ring, tag("path", d=_SIGNS[tone]))


@cache
def mascot(tone: str) -> Html:
    card = {"width": 38, "height": 52, "rx": 8, "stroke": "#fff", "stroke_width": 2.5}
    line = {"stroke": "#3d2a00", "stroke_linecap": "round", "stroke_linejoin": "round"}
    return svg(
        "mascot",
        64,
        64,
        tag("rect", x=3, y=9, fill="#2f7de1", transform="rotate(-12 30 50) translate(5)", **card),
        tag("rect", x=21, y=8, fill="#fcbf1e", **card),
        tag("path", d="M33 27v3M47 27v3", stroke_width=5, **line),
        tag(
            "path",
            d=_MOUTHS[tone],
            fill="#3d2a00" if tone == "good" else "none",
            stroke_width=2.5,
            **line,
        ),
    )
