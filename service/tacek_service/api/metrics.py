"""Prometheus metrics. Their labels name operations, never a club or a person."""

import asyncio
import os
from collections.abc import Iterable
from contextlib import suppress
from functools import cache

from prometheus_client import (
    REGISTRY,
    CollectorRegistry,
    Counter,
    Histogram,
    generate_latest,
    multiprocess,
)
from prometheus_client.metrics_core import GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from tacek_service.projections import ratings
from tacek_service.store import webhook_leases
from tacek_service.store.database import Database, UnavailableError

# Prometheus gives a scrape ten seconds, and must still learn that the database is down.
_DATABASE_SECONDS = 5

_SECONDS = Histogram(
    "tacek_request_seconds",
    "Time until the answer begins.",
    ["operation", "status"],
    buckets=(0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5),
)
CONFLICTS = Counter("tacek_conflicts", "Answers of 409.", ["code"])
_REPLICA_READS = Counter("tacek_replica_reads", "Reads meant for the replica.", ["outcome"])
_APPENDS = Counter("tacek_appends", "Requests and commands that added to a log.")
_EVENTS = Counter("tacek_appended_events", "Events added to the logs.")


@cache
def request_seconds(operation: str, status: int) -> Histogram:
    return _SECONDS.labels(operation, status)


def count_append(club: object, events: int) -> None:
    _APPENDS.inc()
    _EVENTS.inc(events)


def count_replica_read(outcome: str) -> None:
    _REPLICA_READS.labels(outcome).inc()


class _Gauges(Collector):
    def __init__(self, gauges: Iterable[tuple[str, str, float]]) -> None:
        self._gauges = gauges

    def collect(self) -> Iterable[Metric]:
        return [GaugeMetricFamily(f"tacek_{name}", *rest) for name, *rest in self._gauges]  # type: ignore[arg-type]


async def exposition(database: Database) -> bytes:
    """The counts of all this instance's workers, and the backlogs of the whole database."""
    gauges: list[tuple[str, str, float]] = []
    with suppress(UnavailableError, TimeoutError):
        async with asyncio.timeout(_DATABASE_SECONDS), database.connection() as connection:
            lag, backlog = await ratings.lag(connection), await webhook_leases.backlog(connection)
        gauges = [
            ("projection_lag_events", "Events that the ratings are behind, in all clubs.", lag),
            (
                "webhook_backlog_events",
                "Events that active webhooks have yet to pass.",
                backlog.events,
            ),
            ("webhook_backlog_seconds", "The age of the oldest of them.", backlog.oldest_seconds),
            (
                "webhooks_failing",
                "Active webhooks whose last attempt failed.",
                backlog.failing_webhooks,
            ),
        ]
    gauges.append(
        ("database_up", "Whether the database answered this scrape.", float(bool(gauges)))
    )
    counted: Collector = REGISTRY
    if "PROMETHEUS_MULTIPROC_DIR" in os.environ:
        counted = multiprocess.MultiProcessCollector(CollectorRegistry())  # type: ignore[no-untyped-call]
    return generate_latest(counted) + generate_latest(_Gauges(gauges))
