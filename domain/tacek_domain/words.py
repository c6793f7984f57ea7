"""What a game, its presets and its rules are called, so that a client can build a form."""

from collections.abc import Mapping

from msgspec import Struct


class Words(Struct, frozen=True):
    """The same in English and in Czech."""

    en: str
    cs: str


class Topic(Struct, frozen=True):
    title: Words
    description: Words
    # For a rule that is a choice: the words for each value.
    choices: Mapping[str, Words] = {}
    # For a preset: what its doublings are called, in order.
    doublings: tuple[str, ...] = ()


class GameWords(Struct, frozen=True):
    game: Topic
    presets: Mapping[str, Topic]
    # By path, such as "tariff.hra". A rule that has no effect in the game is left out.
    rules: Mapping[str, Topic]
