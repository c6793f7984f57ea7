"""A webhook receiver on loopback, and the settings that let a service reach only loopback."""

import json
import threading
from contextlib import suppress
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from standardwebhooks import Webhook

from tests.waiting import PATIENCE_SECONDS, wait_until

DELIVERING = {
    "TACEK_WEBHOOKS": "on",
    "TACEK_WEBHOOK_ALLOW": "127.0.0.1/32",
    "TACEK_WEBHOOK_RETRY_SECONDS": "0.01",
    "TACEK_WEBHOOK_TIMEOUT_SECONDS": "300",
}
HANG = "hang"


@dataclass
class Received:
    path: str
    headers: dict
    body: bytes

    @property
    def id(self):
        return self.headers["webhook-id"]

    @property
    def json(self):
        return json.loads(self.body)

    def verify(self, secret):
        return Webhook(secret).verify(self.body, self.headers)


class Receiver:
    """Runs within `with`. It gives `answers` one by one, and after them always `status`.

    HANG keeps a request waiting until `resume` is called, and then answers 204.
    """

    def __init__(self, *answers, status=204, headers=None, tls=None):
        self.answers, self.status, self.headers = list(answers), status, headers or {}
        self.received = []
        self._resumed = threading.Event()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.receiver = self
        self.port = self._server.server_port
        self.url = f"http://127.0.0.1:{self.port}/hook"
        if tls:
            self._server.socket = tls.wrap_socket(self._server.socket, server_side=True)
            self.url = f"https://localhost:{self.port}/hook"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.resume()
        self._server.shutdown()
        self._server.server_close()

    def resume(self):
        self._resumed.set()

    def wait_for(self, count):
        wait_until(lambda: len(self.received) >= count)
        return list(self.received)

    def answer(self, request):
        status = self.answers.pop(0) if self.answers else self.status
        self.received.append(request)
        if status == HANG:
            self._resumed.wait(PATIENCE_SECONDS)
            return 204
        return status


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        receiver = self.server.receiver
        body = self.rfile.read(int(self.headers["content-length"]))
        headers = {name.lower(): value for name, value in self.headers.items()}
        status = receiver.answer(Received(self.path, headers, body))
        with suppress(OSError):  # The service may have given up.
            self.send_response(status)
            for name, value in receiver.headers.items():
                self.send_header(name, value)
            self.end_headers()

    def log_message(self, *_):
        pass
