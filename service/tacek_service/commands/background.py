"""The work that every worker does between requests."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import asynccontextmanager

import structlog

from tacek_service.store.database import UnavailableError

PAUSE_SECONDS = 0.5
PAUSE_AFTER_FAILURE_SECONDS = 2.0
STOP_SECONDS = 1.0

# One round of work. It may be cancelled at any moment, and other workers run it too.
Job = Callable[[], Awaitable[None]]

_log = structlog.get_logger()


@asynccontextmanager
async def running(jobs: Mapping[str, Job]) -> AsyncIterator[None]:
    """Repeat each job in a task of its own, so that a slow one delays no other."""
    tasks = [asyncio.create_task(_repeat(name, job), name=name) for name, job in jobs.items()]
    try:
        yield
    finally:
        for task in tasks:
            task.cancel()
        # A rollback may hang while the database is away; closing the pool then ends it.
        await asyncio.wait(tasks, timeout=STOP_SECONDS)


async def _repeat(name: str, job: Job) -> None:
    task = asyncio.current_task()
    assert task is not None
    away = False
    # A failed rollback replaces the CancelledError, so the request to stop is checked too.
    while not task.cancelling():
        pause = PAUSE_AFTER_FAILURE_SECONDS
        try:
            await job()
        except UnavailableError as error:
            if not away:
                _log.warning("background job waits for the database", job=name, reason=str(error))
            away = True
        except Exception as error:
            _log.error("background job failed", job=name, exc_info=error)
        else:
            away, pause = False, PAUSE_SECONDS
        if not task.cancelling():
            await asyncio.sleep(pause)
