"""Logs: one JSON object a line on standard error, with ids but never names, texts or tokens."""

import logging
import sys
import traceback
from datetime import UTC, datetime
from typing import Any

import msgspec
import structlog
from structlog.typing import EventDict

_encode = msgspec.json.Encoder(enc_hook=str).encode


def configure(level: str) -> None:
    shared: list[Any] = [
        structlog.processors.add_log_level,
        _add_time,
        _describe_error,
    ]
    structlog.configure(
        processors=[*shared, lambda _, __, line: _encode(line)],
        wrapper_class=structlog.make_filtering_bound_logger(level),
        logger_factory=structlog.BytesLoggerFactory(sys.stderr.buffer),
        cache_logger_on_first_use=True,
    )
    # The libraries' own warnings. Below that level httpx would name the URLs of webhooks.
    handler = logging.StreamHandler()
    handler.setFormatter(
        structlog.stdlib.ProcessorFormatter(
            foreign_pre_chain=shared, processor=lambda _, __, line: _encode(line).decode()
        )
    )
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)


def _add_time(logger: object, level: str, line: EventDict) -> EventDict:
    """The encoder spells it several times faster than structlog's own stamper."""
    line["time"] = datetime.now(UTC)
    return line


def _describe_error(logger: object, level: str, line: EventDict) -> EventDict:
    """Its type and place, but not its message: PostgreSQL's, for one, quote the row."""
    error = line.pop("exc_info", None)
    if isinstance(error, tuple):
        error = error[1]
    if isinstance(error, BaseException):
        line["error"] = type(error).__name__
        line["stack"] = [
            f"{frame.filename}:{frame.lineno} {frame.name}"
            for frame in traceback.extract_tb(error.__traceback__)
        ]
    return line
