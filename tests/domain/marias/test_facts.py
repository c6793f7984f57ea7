"""What `result` and `agree` refuse to believe."""

import pytest

from tests.domain.marias.table import Hand

WON = {"won": True}


def points(card_points, ours=(), theirs=(), **more):
    marriages = {"declarer_marriages": ours, "defence_marriages": theirs}
    return {"card_points": card_points, **marriages, **more}


@pytest.mark.parametrize(
    ("code", "parts", "outcome", "more"),
    [
        ("declarer_not_playing", {"hra": 0}, WON, {"declarer": 3}),
        ("declarer_not_playing", {"hra": 0}, WON, {"declarer": 4}),
        ("no_such_contract", {}, WON, {}),
        ("no_such_contract", {"sedma": 0}, WON, {}),
        ("no_such_contract", {"hra": 0, "sto": 0}, WON, {}),
        ("no_such_contract", {"dve_sedmy": 0}, WON, {}),
        ("impossible_omyl", {"omyl": 0}, None, {}),
        ("trump_not_allowed", {"betl": 0}, WON, {"trump": "hearts"}),
        ("proti_not_allowed", {"betl": 0, "sto_proti": 0}, WON, {}),
        ("proti_not_allowed", {"hra": 0, "sedma": 0, "sedma_proti": 0}, WON, {}),
        ("too_many_fleks", {"hra": 8}, WON, {}),
        ("both_doubled_without_flek", {"hra": 0}, WON, {"both_doubled": True}),
        ("both_doubled_without_flek", {"hra": 0, "sto_proti": 1}, WON, {"both_doubled": True}),
        ("outcome_missing", {"hra": 1}, None, {}),
        ("outcome_missing", {"hra": 0, "sto_proti": 0}, None, {}),
        ("won_missing", {"hra": 1}, {}, {}),
        ("won_missing", {"durch": 0}, {}, {}),
        ("card_points_missing", {"sto": 0}, WON, {}),
        ("card_points_missing", {"hra": 0, "sto_proti": 0}, WON, {}),
        ("seven_missing", {"hra": 1, "sedma": 0}, WON, {}),
        ("points_without_trumps", {"betl": 0}, points(0, won=True), {}),
        ("points_without_trumps", {"betl": 0}, {"won": True, "seven": "defence_won"}, {}),
        ("marriage_not_allowed", {"betl": 0}, {"won": True, "defence_marriages": [20]}, {}),
        ("marriages_without_points", {"hra": 1}, {"won": True, "defence_marriages": [20]}, {}),
        ("too_many_marriages", {"hra": 1}, points(50, [40], [40]), {}),
        ("too_many_marriages", {"hra": 1}, points(50, [20, 20], [20, 20]), {}),
        ("won_against_points", {"hra": 1}, points(50, [], [20], won=True), {}),
        ("won_against_points", {"sto": 1}, points(60, [40], won=False), {}),
        ("last_trick_without_points", {"hra": 1}, points(0, seven="declarer_won"), {}),
        ("last_trick_without_points", {"hra": 1}, points(90, seven="declarer_lost"), {}),
        ("last_trick_without_points", {"hra": 1}, points(90, seven="defence_won"), {}),
        ("seven_against_contract", {"sto": 1, "sedma": 0}, points(50, seven="defence_won"), {}),
        (
            "seven_against_contract",
            {"hra": 0, "sedma_proti": 0},
            points(50, seven="declarer_won"),
            {},
        ),
    ],
)
def test_an_impossible_result_is_refused_with_its_cause(code, parts, outcome, more):
    fields = {"declarer": 0, "parts": parts, "outcome": outcome, **more}
    assert Hand("pub", seats=4).refusal("result", **fields).code == code


@pytest.mark.parametrize(
    ("code", "parts", "outcome"),
    [
        ("no_such_contract", {"hra": 0}, WON),
        ("impossible_omyl", {"omyl": 1}, None),
        ("impossible_omyl", {"omyl": 0, "sto": 0}, None),
        ("impossible_omyl", {"omyl": 0}, WON),
        ("proti_not_allowed", {"sto": 0, "sto_proti": 0}, points(50)),
        ("won_missing", {"dve_sedmy": 0, "sto": 0}, points(50)),
        ("card_points_missing", {"dve_sedmy": 0, "sto": 0}, WON),
        ("marriage_not_allowed", {"dve_sedmy": 0}, points(50, [20], won=True)),
        ("seven_against_contract", {"dve_sedmy": 0}, {"won": True, "seven": "declarer_lost"}),
    ],
)
def test_an_impossible_auction_result_is_refused_with_its_cause(code, parts, outcome):
    hand = Hand(game="marias_auction")
    assert hand.refusal("result", declarer=0, parts=parts, outcome=outcome).code == code


def test_a_result_is_the_only_action_of_its_hand():
    hand = Hand().do({"type": "deal"})
    assert hand.refusal("result", declarer=0, parts={"hra": 0}).code == "wrong_phase"


def two_tricks_in():
    """The declarer has 20 and a marriage, the defence 10, and the trump seven is gone."""
    hand = Hand(unplayed="never").do({"type": "deal"}).say("declare", parts=["hra"], trump="clubs")
    hand.say("answer", word="dobra").say("answer", word="dobra").say("pass").say("pass")
    return hand.play("AS TS 7S  KD! AD 7D  8C 9C 7C")


@pytest.mark.parametrize(
    ("code", "outcome"),
    [
        ("points_unreachable", points(10, [20])),
        ("points_unreachable", points(90, [20])),
        ("marriages_left_out", points(50)),
        ("marriages_left_out", points(50, [40, 20])),
        ("seven_already_played", points(50, [20], seven="declarer_won")),
    ],
)
def test_an_agreement_may_not_contradict_the_cards(code, outcome):
    assert two_tricks_in().refusal("agree", outcome=outcome).code == code


def test_an_agreement_settles_the_whole_hand():
    hand = two_tricks_in().do({"type": "agree", "outcome": points(80, [20, 40], seven=None)})
    assert (hand.view().ending, hand.payout.lines[0].points) == ("agreed", 140)


def test_a_hundred_that_is_out_of_reach_cannot_be_agreed_won():
    hand = Hand(unplayed="never", sto_marriages="highest").do({"type": "deal"})
    hand.say("declare", parts=["sto"], trump="clubs").say("answer", word="dobra")
    hand.say("answer", word="dobra").say("pass").say("pass").play("7S TS AS  AD 7D TD")
    assert hand.refusal("agree", outcome=WON).code == "points_unreachable"


NINE_TRICKS = "AH 7H 8H TH 9H JH KH QH 7C AD 7D 8D TD 9D JD KD QD 8C AC 9C JC AS 9S QC TS JS KC"


def spades_after(parts, cards):
    hand = Hand(unplayed="never").do({"type": "deal"})
    hand.say("declare", parts=parts, trump="spades").say("answer", word="dobra")
    return hand.say("answer", word="dobra").say("pass").say("pass").play(cards)


def test_a_marriage_whose_card_fell_in_silence_cannot_be_agreed():
    refusal = spades_after(["sto"], "AS KS QS").refusal("agree", outcome=points(60, [40]))
    assert refusal.code == "marriage_already_played"
    late = spades_after(["hra"], NINE_TRICKS)
    assert late.refusal("agree", outcome={"won": False}).code == "points_unreachable"


def test_a_seven_that_is_beaten_cannot_be_agreed_to_win():
    hand = spades_after(["hra", "sedma"], f"{NINE_TRICKS} 7S 8S")
    outcome = {"won": True, "seven": "declarer_won"}
    assert hand.refusal("agree", outcome=outcome).code == "seven_already_played"


def test_a_seen_seven_cannot_be_agreed_for_the_side_that_does_not_hold_it():
    cards = ["7S 8S 9S JS QS KS TS AS 7H 8H 9H JH", "QH KH TH AH 7D 8D 9D JD QD KD"]
    cards.append("TD AD 7C 8C 9C JC QC KC TC AC")
    hand = Hand(unplayed="never").do({"type": "deal", "cards": [held.split() for held in cards]})
    hand.say("choose_trump", card="8S").say("discard", cards=["7H", "8H"])
    hand.say("declare", parts=["hra"], trump="spades").say("answer", word="dobra")
    hand.say("answer", word="dobra").say("pass").say("pass")
    outcome = {"won": True, "seven": "defence_lost"}
    assert hand.refusal("agree", outcome=outcome).code == "seven_already_played"
