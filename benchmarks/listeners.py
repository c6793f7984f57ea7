"""How soon an event reaches 1,000 listeners of one worker."""

import asyncio
import statistics
import time

import click

from tests.client import BETL_WON, Client, admin_of, connect
from tests.postgres import query
from tests.service import Service

LISTENERS = 1_000
ROUNDS = 30


class Listener(asyncio.Protocol):
    """As bare as can be, so that the figure is the service's and not the client's."""

    def __init__(self, request):
        self.request = request
        self.heard = asyncio.get_running_loop().create_future()
        self.awaited = b"heartbeat"

    def connection_made(self, transport):
        transport.write(self.request)

    def data_received(self, data):
        if self.awaited in data and not self.heard.done():
            self.heard.set_result(time.perf_counter())


async def measure(listeners, writer, sitting):
    """Milliseconds from sending a hand until the last listener has its payout."""
    # A process's first hand also opens its connections and prepares its statements.
    await asyncio.to_thread(writer.hand, sitting, BETL_WON)
    await asyncio.sleep(1)
    delays = []
    for round_number in range(ROUNDS):
        for listener in listeners:
            listener.awaited = b"hand.settled"
            listener.heard = asyncio.get_running_loop().create_future()
        sent = time.perf_counter()
        await asyncio.to_thread(writer.hand, sitting, BETL_WON)
        heard = await asyncio.wait_for(asyncio.gather(*(one.heard for one in listeners)), 30)
        delays.append((max(heard) - sent) * 1000)
        await asyncio.sleep(0.1 + round_number * 0.007)  # Out of step with the poll.
    return f"median {statistics.median(delays):.0f} ms, worst {max(delays):.0f} ms"


async def main(url):
    with Service(url) as service, connect() as http:
        club = admin_of(http, service).found()
        sitting = club.sitting()
        listeners, transports = [], []
        for _ in range(LISTENERS):
            request = (
                f"GET /v1/clubs/{club.id}/events/stream?after={club.position()} HTTP/1.1\r\n"
                f"Host: bench\r\nAuthorization: Bearer {club.as_role('viewer').token}\r\n\r\n"
            ).encode()
            transport, listener = await asyncio.get_running_loop().create_connection(
                lambda request=request: Listener(request), "127.0.0.1", service.port
            )
            await listener.heard
            listeners.append(listener)
            transports.append(transport)
        (used,) = query(
            url, "SELECT count(*) - 1 FROM pg_stat_activity WHERE datname = current_database()"
        )
        click.echo(
            f"{LISTENERS} listeners, each with a token of its own; {used[0]} database connections"
        )
        click.echo(f"written by their worker: {await measure(listeners, club, sitting)}")
        with Service(url) as other:
            elsewhere = Client(http, other.url, club.token, club.id)
            click.echo(f"written by another: {await measure(listeners, elsewhere, sitting)}")
        for transport in transports:
            transport.close()
