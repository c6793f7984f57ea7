"""Situations at a table of Formuška, and what the referee says in them."""

from itertools import combinations_with_replacement

import pytest

from tacek_domain.cards import RANKS, Card
from tacek_domain.refusal import Refusal
from tests.domain.formuska.table import Hand

CARDS = [
    "7H 8H 9H TH JH QH KH 7S",
    "AH 8S 9S TS JS QS KS AS",
    "7D 8D 9D TD JD QD KD AD",
    "7C 8C 9C TC JC QC KC AC",
]
HELD = [cards.split() for cards in CARDS]
SEEN, UNSEEN = {"type": "deal", "cards": HELD}, {"type": "deal"}
COUNTS = {
    "tricks": [8, 0, 0, 0],
    "hearts": [0, 8, 0, 0],
    "queens": [0, 0, 4, 0],
    "king": [0, 0, 0, 1],
}
TALLIES = [{"type": "tally", "part": part, "counts": counts} for part, counts in COUNTS.items()]


def at(part, deal=SEEN):
    return Hand().do(*TALLIES[: [*COUNTS, "showdown"].index(part)], deal)


def king_taken():
    return at("king").play("KH AH 7D 7C")


def seat_1_out():
    hand = at("showdown").play("JH JS JD JC QH QS QD QC KH KS KD KC TH AS AD AC 9H AH TD TC")
    return hand.play("8H TS 9D 9C 7H 9S 8D 8C").say("knock").play("8S")


@pytest.mark.parametrize(
    ("hand", "kind", "fields", "code"),
    [
        (Hand(), "play", {"seat": 0, "card": "7H"}, "wrong_phase"),
        (Hand(), "places", {"order": [0, 1, 2, 3]}, "wrong_phase"),
        (Hand(), "deal", {"cards": HELD[:3]}, "wrong_deal_size"),
        (Hand(), "deal", {"cards": [HELD[0]] * 4}, "card_dealt_twice"),
        (Hand(3), "deal", {"cards": [list(Card)[n:30:3] for n in range(3)]}, "card_not_in_pack"),
        (Hand(3).do(UNSEEN), "play", {"card": "7D"}, "card_not_in_pack"),
        (Hand(), "tally", {"part": "hearts", "counts": [8, 0, 0, 0]}, "wrong_part"),
        (Hand(), "tally", {"part": "tricks", "counts": [8, 0, 0]}, "wrong_seat_count"),
        (Hand(), "tally", {"part": "tricks", "counts": [8, 1, 0, 0]}, "wrong_tally_total"),
        (at("tricks"), "deal", {}, "wrong_phase"),
        (at("tricks"), "knock", {}, "wrong_phase"),
        (at("tricks"), "tally", {"part": "hearts", "counts": [8, 0, 0, 0]}, "wrong_part"),
        (at("tricks"), "play", {"seat": 1, "card": "AH"}, "not_your_turn"),
        (at("tricks"), "play", {"card": "AH"}, "card_not_held"),
        (at("tricks"), "play", {"card": "KH", "marriage": True}, "marriage_not_allowed"),
        (at("tricks").play("7H"), "play", {"card": "8S"}, "must_follow_suit"),
        (at("tricks", UNSEEN).play("7H"), "play", {"card": "7H"}, "card_already_played"),
        (king_taken(), "tally", {"part": "king", "counts": [1, 0, 0, 0]}, "tally_below_taken"),
        (at("showdown"), "play", {"card": "QH"}, "card_does_not_fit"),
        (at("showdown"), "knock", {}, "must_lay_card"),
        (at("showdown"), "places", {"order": [0, 1, 2, 2]}, "wrong_places"),
        (
            at("showdown", UNSEEN).say("knock").say("knock").say("knock"),
            "knock",
            {},
            "all_others_knocked",
        ),
        (
            at("showdown", UNSEEN).say("knock").play("JS JD JC"),
            "play",
            {"card": "JH"},
            "renonc_proved",
        ),
        (
            seat_1_out(),
            "places",
            {"order": [0, 1, 2, 3]},
            "places_against_play",
        ),
    ],
)
def test_impossible_input_is_refused_by_its_cause(hand, kind, fields, code):
    assert hand.refusal(kind, **fields).code == code


def test_prizes_that_miss_the_pot_are_refused_with_both_sums():
    with pytest.raises(Refusal, match="sum to 48, but the pot holds 50") as refused:
        Hand(penalties={"king": 10})
    assert refused.value.code == "prizes_miss_pot"


def test_only_the_prizes_for_the_number_of_seats_must_fit():
    assert Hand(3, prizes_for_four=[1, 1, 1, 1]).view().prizes == (30, 20, 0)


def test_only_cards_from_the_ends_of_a_plain_suit_can_be_removed():
    ends = [rank + suit for rank in "7A" for suit in "SDC"]
    due = {frozenset((one, other)) for one in ends for other in ends if one != other}
    due |= {frozenset((a + suit, b + suit)) for a, b in (RANKS[:2], RANKS[-2:]) for suit in "SDC"}
    for pair in combinations_with_replacement(Card, 2):
        if frozenset(pair) in due:
            assert Hand(3, removed=pair).state.pack.bit_count() == 30
        else:
            with pytest.raises(Refusal, match="Cannot remove"):
                Hand(3, removed=pair)


def test_the_pot_grows_trick_by_trick():
    view = at("hearts").play("KH AH 7D 7C AS").view()
    assert (view.part, view.next_part, view.paid, view.pot) == ("hearts", None, (8, 4, 0, 0), 12)
    assert (view.parts[1].trick.seats, view.parts[1].trick.cards) == ((1, 2, 3, 0), ("AS",))
    assert (view.parts[0].dealt, view.parts[0].tallied) == (None, True)
    assert view.cards_left == (7, 6, 7, 7)


def test_once_the_king_is_taken_the_table_may_play_on_or_move_on():
    hand = king_taken().play("AS")
    assert (hand.turn, hand.view().part, hand.view().next_part) == (2, "king", "showdown")
    view = hand.do({"type": "places", "order": [3, 2, 1, 0]}).view(secrets=True)
    assert hand.amounts == [-8, -16, -1, 25]
    assert (view.showdown.runs, view.held, view.part) == ((), None, None)


def test_the_view_shows_the_runs_and_the_moves():
    showdown = at("showdown", UNSEEN).play("JH TH").say("knock").play("JC").view().showdown
    assert [run.cards for run in showdown.runs] == [("TH", "JH"), ("JC",)]
    assert [move.card for move in showdown.moves] == ["JH", "TH", None, "JC"]
    assert showdown.knocks == (0, 0, 1, 0)
