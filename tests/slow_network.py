"""A stand-in for a school's network, between two ports on loopback."""

import asyncio
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from functools import partial
from threading import Thread
from time import monotonic

from tests.browser.harness import LOOPBACK

PACKET = 1400


class Link:
    """One tablet's share of the network. All its connections share the rate, in each direction."""

    def __init__(self, port, bits_per_second, delay):
        self._port, self._rate, self._delay = port, bits_per_second, delay
        self._free_at = {"up": 0, "down": 0}
        self.bytes = {"up": 0, "down": 0}
        self.sockets = []  # "open" or "closed", for each WebSocket that was asked for.
        self.is_silent = False  # Nothing gets through meanwhile, and no connection is closed.
        self.holds_sockets = False  # The same for WebSockets alone, as behind some web filters.

    async def serve(self, near, near_end):
        with suppress(OSError, asyncio.CancelledError):
            first, number = await near.read(PACKET), len(self.sockets)
            is_socket = first.startswith(b"GET /socket")
            self.sockets += ["open"] * is_socket
            far, far_end = await asyncio.open_connection(LOOPBACK, self._port)
            try:
                async with asyncio.TaskGroup() as tasks:
                    up, down = asyncio.Queue(), asyncio.Queue()
                    tasks.create_task(self._deliver(up, far_end, is_socket))
                    tasks.create_task(self._deliver(down, near_end, is_socket))
                    tasks.create_task(self._send(far, down, "down"))
                    self._post(first, up, "up")
                    await self._send(near, up, "up")
                    if is_socket:
                        self.sockets[number] = "closed"
            finally:
                far_end.close()
        near_end.close()

    async def _send(self, source, queue, way):
        with suppress(OSError):
            while packet := await source.read(PACKET):
                self._post(packet, queue, way)
        self._post(b"", queue, way)

    def _post(self, packet, queue, way):
        self.bytes[way] += len(packet)
        self._free_at[way] = max(monotonic(), self._free_at[way]) + 8 * len(packet) / self._rate
        queue.put_nowait((self._free_at[way] + self._delay, packet))

    async def _deliver(self, queue, end, is_socket):
        while not end.is_closing():
            due, packet = await queue.get()
            await asyncio.sleep(due - monotonic())
            while self.is_silent or (is_socket and self.holds_sockets):
                await asyncio.sleep(0.05)
            end.write(packet) if packet else end.close()


@contextmanager
def slow_network(port, bits_per_second=100_000, delay=0.1):
    """Gives a `Link` to the server on `port`, with the `url` of its near end."""
    link, started = Link(port, bits_per_second, delay), Future()

    async def run():
        stop, server = asyncio.Event(), await asyncio.start_server(link.serve, LOOPBACK)
        link.port = server.sockets[0].getsockname()[1]
        link.url = f"http://{LOOPBACK}:{link.port}/"
        started.set_result(partial(asyncio.get_running_loop().call_soon_threadsafe, stop.set))
        await stop.wait()
        server.close()

    thread = Thread(target=lambda: asyncio.run(run()), daemon=True)
    thread.start()
    stop = started.result()
    try:
        yield link
    finally:
        stop()
        thread.join()
