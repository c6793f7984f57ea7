"""Answers that are sent piece by piece."""

import asyncio
from collections.abc import AsyncGenerator, Mapping
from contextlib import aclosing, suppress
from typing import ClassVar

from litestar.response.base import ASGIResponse
from litestar.types import Receive, Send


class Streamed(ASGIResponse):
    """A client that takes nothing for `patience` seconds is dropped."""

    MEDIA_TYPES: ClassVar[tuple[str, ...]]
    _should_set_content_length = False

    def __init__(
        self, chunks: AsyncGenerator[bytes], patience: float, headers: Mapping[str, str] = {}
    ) -> None:
        # The header stops nginx from holding pieces back.
        super().__init__(
            media_type=self.MEDIA_TYPES[0], headers={"x-accel-buffering": "no", **headers}
        )
        self._chunks = chunks
        self._patience = patience

    async def send_body(self, send: Send, receive: Receive) -> None:
        sending = asyncio.create_task(self._send_all(send))
        gone = asyncio.create_task(_disconnection(receive))
        try:
            await asyncio.wait((sending, gone), return_when=asyncio.FIRST_COMPLETED)
            if sending.done():
                sending.result()
        finally:
            sending.cancel()
            gone.cancel()

    async def _send_all(self, send: Send) -> None:
        with suppress(TimeoutError):
            async with aclosing(self._chunks) as chunks:
                async for chunk in chunks:
                    await self._send(send, chunk)
            await self._send(send, b"")

    async def _send(self, send: Send, chunk: bytes) -> None:
        async with asyncio.timeout(self._patience):
            await send({"type": "http.response.body", "body": chunk, "more_body": bool(chunk)})


class EventStream(Streamed):
    """Server-sent events."""

    MEDIA_TYPES: ClassVar = ("text/event-stream",)


async def _disconnection(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
