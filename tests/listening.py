"""Reading the live stream in tests."""

import json
from contextlib import contextmanager


class Stream:
    def __init__(self, response):
        self.response = response
        self.heartbeats = 0
        self._lines = response.iter_lines()

    def __iter__(self):
        """Events, and None for each heartbeat, until the stream ends."""
        for line in self._lines:
            if line.startswith(":"):
                self.heartbeats += 1
                yield None
            elif line.startswith("id: "):
                event = json.loads(next(self._lines).removeprefix("data: "))
                assert line == f"id: {event['position']}"
                yield event

    def up_to(self, position):
        events = []
        for event in filter(None, self):
            events.append(event)
            if event["position"] >= position:
                return events
        raise AssertionError(f"The stream ended before position {position}.")


@contextmanager
def listening(client, headers=None, **query):
    with client.http.stream(
        "GET",
        client.address("events/stream"),
        params=query,
        headers={"Authorization": f"Bearer {client.token}"} | (headers or {}),
    ) as response:
        assert response.status_code == 200, response.read()
        assert response.headers["content-type"].startswith("text/event-stream")
        yield Stream(response)
