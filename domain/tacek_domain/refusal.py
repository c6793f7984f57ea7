"""Saying no, in words that a player can act on."""

from uuid import UUID

Fact = int | UUID


class Refusal(Exception):
    """A request that is well formed but not allowed. `code` is stable; the sentences are not.

    `facts` are what a client needs to recover, such as the current `version`.
    """

    def __init__(self, code: str, english: str, czech: str, **facts: Fact) -> None:
        super().__init__(english)
        self.code = code
        self.english = english
        self.czech = czech
        self.facts = facts
