"""Print each message of a webhook once: python receiver.py PORT"""

import os
import sqlite3
import sys
from http.server import BaseHTTPRequestHandler, HTTPServer

from standardwebhooks import Webhook, WebhookVerificationError

MAX_BODY = 1024 * 1024

webhook = Webhook(os.environ["WEBHOOK_SECRET"])
# A repeat may come after a restart, so the ids are kept on disk.
handled = sqlite3.connect(os.environ.get("RECEIVER_DATABASE", "received.sqlite"))
handled.execute("CREATE TABLE IF NOT EXISTS messages (id TEXT PRIMARY KEY)")


def handle(event):
    print(event.get("position", "-"), event["type"], flush=True)


class Receiver(BaseHTTPRequestHandler):
    timeout = 10

    def do_POST(self):
        self.send_response(self.receive())
        self.end_headers()

    def receive(self):
        length = self.headers.get("content-length", "")
        if not length.isdecimal() or int(length) > MAX_BODY:
            return 400
        try:
            event = webhook.verify(self.rfile.read(int(length)), dict(self.headers))
        except (WebhookVerificationError, ValueError):
            return 401
        # If handling fails, the id is rolled back, and the retry is handled.
        with handled:
            message = [self.headers["webhook-id"]]
            if handled.execute("INSERT OR IGNORE INTO messages VALUES (?)", message).rowcount:
                handle(event)
        return 204


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    server = HTTPServer(("127.0.0.1", int(sys.argv[1])), Receiver)
    print(f"Listening at http://127.0.0.1:{server.server_port}/", flush=True)
    server.serve_forever()
