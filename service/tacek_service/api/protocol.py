"""uvicorn's HTTP, with a limit on a request's head and a problem document for broken HTTP."""

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from tacek_domain.refusal import Refusal
from tacek_service.api import problems

MAX_HEAD = 64 * 1024


class BoundedProtocol(HttpToolsProtocol):
    # The bytes received while the head was incomplete; None outside a head.
    _head: int | None = None

    def on_message_begin(self) -> None:
        super().on_message_begin()
        self._head = 0

    def on_headers_complete(self) -> None:
        self._head = None
        super().on_headers_complete()

    def data_received(self, data: bytes) -> None:
        super().data_received(data)
        if self._head is not None and not self.transport.is_closing():
            self._head += len(data)
            if self._head > MAX_HEAD:
                english = f"The URL and headers are beyond the limit of {MAX_HEAD} bytes"
                self._refuse(Refusal("too_large", english, english))

    def send_400_response(self, msg: str) -> None:
        self._refuse(problems.invalid("", "Not valid HTTP", "Není to platné HTTP"))

    def _refuse(self, refusal: Refusal) -> None:
        """In English, since the headers that would ask for Czech are unread."""
        answer = problems.answer(refusal, czech=False, headers={"connection": "close"})
        head = b"".join(b"%s: %s\r\n" % header for header in answer.encode_headers())
        self.transport.write(b"HTTP/1.1 %d \r\n%s\r\n%s" % (answer.status_code, head, answer.body))
        self.transport.close()
