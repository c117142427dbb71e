"""A live class on a network that is slow, full, silent or changing. The server runs in the test."""

import asyncio
import json
import secrets
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from time import time

import pytest
from tornado.websocket import websocket_connect
from websocket import create_connection

from dos_edu.hosts import web_server
from dos_edu.hosts.addresses import LOOPBACK, NO_NETWORK
from dos_edu.school.live import seats, sockets, web_app
from dos_edu.school.live.database import Database
from dos_edu.school.live.school import School
from tests.slow_network import slow_network

HOME = {LOOPBACK: "Wi-Fi"}


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Runs `story(school)` beside the server."""
    monkeypatch.setattr(web_app, "reachable_at", lambda _host: HOME)

    async def beside_the_server(story):
        listening, stop = web_server.open_port(LOOPBACK, 0), asyncio.Event()
        with closing(Database(tmp_path)) as database:
            school = School(database, HOME, listening[0].getsockname()[1])
            school.room.roster.add_pupil("Ann")
            server = asyncio.create_task(web_app.run_class(school, "", listening, stop))
            async with asyncio.timeout(30):
                await story(school)
                await until(lambda: not (school.tablets or school.boards))
            stop.set()
            await server

    with ThreadPoolExecutor() as pool:  # Playwright may have a loop running in this thread.
        yield lambda story: pool.submit(asyncio.run, beside_the_server(story)).result()


async def until(is_so):
    while not is_so():
        await asyncio.sleep(0.01)


class Client:
    @classmethod
    async def open(cls, port, path=None):
        client, secret = cls(), secrets.token_hex(16)
        url = f"ws://{LOOPBACK}:{port}{path or f'/socket?device={secret}&tab={secret}'}"
        client.heard = []
        client.socket = await websocket_connect(
            url, on_message_callback=client.heard.append, compression_options={}
        )
        await until(lambda: client.heard)
        return client

    async def send(self, **message):
        heard = len(self.heard)
        await self.socket.write_message(json.dumps({"id": heard, "arguments": []} | message))
        await until(lambda: len(self.heard) > heard)

    async def hears(self, text):
        await until(lambda: text in str(self.heard))


def is_held(school):
    return school.room.seats.is_held(school.room.pupils[0])


def test_the_largest_screen_crosses_the_network_deflated(run):
    async def story(school):
        with slow_network(school.port, 10**8, 0) as link:
            ann = await Client.open(link.port)
            await ann.send(key="name-0")
            before = link.bytes["down"]
            await ann.send(open="01_rules")
            await ann.hears("stage-deck")
            assert link.bytes["down"] - before < 5000 < 50_000 < len(ann.heard[-1])

    run(story)


def test_the_address_follows_the_network_and_names_are_free_to_scan_again(run, monkeypatch, capsys):
    monkeypatch.setattr(web_app, "NETWORK_SECONDS", 0.02)

    async def story(school):
        token = school.database.setting("token")
        board = await Client.open(school.port, f"/board/socket?token={token}")
        wall = await Client.open(school.port, f"/board/wall/socket?token={token}")
        ann = await Client.open(school.port)
        await ann.send(key="name-0")
        monkeypatch.setattr(web_app, "reachable_at", lambda _host: HOME | {"127.0.0.2": "VPN"})
        await board.hears("127.0.0.2 (VPN)")
        assert (school.host, is_held(school)) == (LOOPBACK, True)

        monkeypatch.setattr(web_app, "reachable_at", lambda _host: {"127.0.0.3": "Hotspot"})
        for screen in (board, wall):
            await screen.hears(f"127.0.0.3:{school.port}")
        assert not is_held(school)
        assert capsys.readouterr().out.split()[-1] == f"http://127.0.0.3:{school.port}/"

        monkeypatch.setattr(web_app, "reachable_at", lambda _host: NO_NETWORK)
        await board.hears("is on no network")
        for screen in (board, wall):
            screen.socket.close()

    run(story)


def test_past_the_limit_a_connection_waits_for_its_turn(run, monkeypatch):
    assert sockets.MAX_TABLETS < web_server.MAX_CONNECTIONS < 512
    monkeypatch.setattr(web_server, "MAX_CONNECTIONS", 3)

    async def story(school):
        tablets = [asyncio.create_task(Client.open(school.port)) for _ in range(4)]
        await until(lambda: sum(tablet.done() for tablet in tablets) >= 3)
        first = next(tablet for tablet in tablets if tablet.done()).result()
        await first.send(key="name-0")
        assert len(school.online) == 3
        first.socket.close()
        for tablet in await asyncio.gather(*tablets):
            tablet.socket.close()

    run(story)


def test_a_full_class_turns_away_one_who_waits_and_none_who_works(run, monkeypatch):
    monkeypatch.setattr(sockets, "MAX_TABLETS", 2)

    async def story(school):
        ann = await Client.open(school.port)
        await ann.send(key="name-0")
        early, late = [await Client.open(school.port) for _ in range(2)]
        await until(lambda: None in early.heard)
        assert (early.socket.close_code, None in ann.heard + late.heard) == (sockets.FULL, False)
        for tablet in (ann, late):
            tablet.socket.close()

    run(story)


@pytest.mark.parametrize("is_closed", [False, True])
def test_a_ping_timeout_holds_the_name_and_a_closed_page_does_not(run, monkeypatch, is_closed):
    monkeypatch.setattr(sockets, "PING_SECONDS", 60 if is_closed else 0.01)

    async def story(school):
        (ann,), secret = school.room.pupils, "a" * 32
        school.room.seats.seat(ann, seats.BrowserTab(secret, secret))
        url = f"ws://{LOOPBACK}:{school.port}/socket?device={secret}&tab={secret}"
        # This client answers pings only while it reads.
        client = await asyncio.to_thread(create_connection, url, http_no_proxy=[LOOPBACK])
        if is_closed:
            client.send_close(sockets.GOING_AWAY)
        await until(lambda: not school.online)
        client.shutdown()
        for seconds, is_held in [(0, not is_closed), (270, not is_closed), (300, False)]:
            monkeypatch.setattr(seats, "time", lambda later=seconds: time() + later)
            assert school.room.seats.is_held(ann) == is_held

    run(story)
