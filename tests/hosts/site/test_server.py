"""What `site --serve` compresses, and what it lets a browser keep."""

import gzip
from http.client import HTTPConnection

import pytest

from dos_edu import DosError
from dos_edu.hosts.site.server import serve
from tests.browser.harness import LOOPBACK
from tests.browser.static_site import serving

WASM, CONTENT = "app-0123456789/python.wasm", b"deal " * 1000


@pytest.fixture
def get(tmp_path):
    (tmp_path / WASM).parent.mkdir()
    for name in (WASM, "index.html"):
        (tmp_path / name).write_bytes(CONTENT)

    def get(path, **headers):
        connection = HTTPConnection(LOOPBACK, port)
        connection.request(
            "GET", f"/{path}", headers={k.replace("_", "-"): v for k, v in headers.items()}
        )
        with connection.getresponse() as reply:
            return reply.status, reply.headers, reply.read()

    with serving(tmp_path) as (port, _requests):
        yield get


def test_only_those_who_ask_get_it_compressed(get):
    _status, headers, body = get(WASM, Accept_Encoding="gzip, deflate")
    assert (gzip.decompress(body), headers["Content-Type"]) == (CONTENT, "application/wasm")
    for refusal in ("identity", "gzip;q=0, br"):
        assert get(WASM, Accept_Encoding=refusal)[2] == CONTENT


def test_a_build_is_kept_for_good_and_a_page_is_asked_for_again(get, tmp_path):
    assert "immutable" in get(WASM)[1]["Cache-Control"]
    for missing in (f"{WASM}.gone", "%00", "x" * 300):
        status, headers, _body = get(missing)
        assert (status, headers["Cache-Control"]) == (404, None)
    headers = get("?build=app-0123456789/", Accept_Encoding="gzip")[1]
    assert headers["Cache-Control"] == "no-cache"
    assert get("", If_None_Match=headers["ETag"])[0] == 304
    (tmp_path / "index.html").write_bytes(b"new")
    assert (
        gzip.decompress(get("", If_None_Match=headers["ETag"], Accept_Encoding="gzip")[2]) == b"new"
    )


def test_a_file_is_compressed_once_for_the_whole_class(get, monkeypatch):
    calls, compress = [], gzip.compress
    monkeypatch.setattr(gzip, "compress", lambda data, **_how: calls.append(1) or compress(data))
    bodies = {get(WASM, Accept_Encoding="gzip")[2] for _pupil in range(3)}
    assert ([*map(gzip.decompress, bodies)], calls) == ([CONTENT], [1])


def test_a_busy_or_impossible_port_gets_a_message(tmp_path):
    with serving(tmp_path) as (port, _requests):
        for bad, why in ((port, f"Cannot serve on port {port}"), (70000, "1 to 65535")):
            with pytest.raises(DosError, match=why):
                serve(tmp_path, LOOPBACK, bad)
