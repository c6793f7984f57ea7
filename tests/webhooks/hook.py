"""A webhook, as its owner handles it."""

from tests.client import ok
from tests.waiting import wait_until


class Hook:
    def __init__(self, club, receiver, **fields):
        made = ok(club.post("webhooks", {"url": receiver.url} | fields), 201)
        self.club, self.id, self.secret = club, made["id"], made["secret"]
        self.path = f"webhooks/{self.id}"

    def read(self):
        return ok(self.club.get(self.path))

    def change(self, **fields):
        return ok(self.club.patch(self.path, fields))

    def log(self):
        """Oldest first."""
        return self.club.all(f"{self.path}/deliveries")[::-1]

    def ping(self):
        """Its entry in the log, once it is there."""
        message = ok(self.club.post(f"{self.path}/ping"), 202)["message"]
        return wait_until(lambda: [one for one in self.log() if one["message"] == message])[0]

    def catch_up(self):
        head = self.club.position()
        wait_until(lambda: self.read()["position"] == head)
