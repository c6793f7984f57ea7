"""A proxy on loopback that breaks connections at a chosen moment of their talk."""

import select
import socket
import threading
from contextlib import suppress
from enum import Enum, auto


class Harm(Enum):
    CUT = auto()  # Both ends see the connection close.
    ABANDON = auto()  # The server is told nothing, as when the client's host loses power.
    SILENCE = auto()  # Neither end is told, as when a firewall forgets the connection.


class Proxy:
    """`target` is a port on loopback, or the path of a Unix socket.

    `judge(asked, reply)` is shown each piece of a reply, and what the client has sent since the
    last piece that ended with `boundary`. If it gives a Harm, that piece is never passed on.
    """

    def __init__(self, target, boundary=b""):
        self.judge = None
        self._target, self._boundary = target, boundary
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]
        self._closed = threading.Event()

    def __enter__(self):
        threading.Thread(target=self._accept, daemon=True).start()
        return self

    def __exit__(self, *_):
        self._closed.set()

    def _accept(self):
        with self._listener:
            while not self._closed.is_set():
                if select.select([self._listener], [], [], 0.2)[0]:
                    client, _ = self._listener.accept()
                    client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                    threading.Thread(target=self._relay, args=(client,), daemon=True).start()

    def _connect(self):
        if isinstance(self._target, int):
            server = socket.create_connection(("127.0.0.1", self._target))
            server.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return server
        server = socket.socket(socket.AF_UNIX)
        server.connect(str(self._target))
        return server

    def _relay(self, client):
        with suppress(OSError), client, self._connect() as server:
            harm = self._pass_on(client, server)
            if harm is Harm.ABANDON:
                client.close()
            if harm in (Harm.ABANDON, Harm.SILENCE):
                self._closed.wait()

    def _pass_on(self, client, server):
        asked = b""
        while not self._closed.is_set():
            for source in select.select([client, server], [], [], 0.2)[0]:
                if not (piece := source.recv(1 << 16)):
                    return None
                if source is client:
                    asked += piece
                    server.sendall(piece)
                    continue
                if (judge := self.judge) and (harm := judge(asked, piece)):
                    return harm
                client.sendall(piece)
                if piece.endswith(self._boundary):
                    asked = b""
        return None
