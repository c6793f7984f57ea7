"""An exported tab imports back to the same totals."""

import pytest

from tests.client import amounts, ok

NAMES = ["Žofie", "=1+1", "'t Hart", "Novák; Jan", '"Doc", Sr.', "-Eda-", "@home"]


def arrives_the_same(admin, club, sitting, form, language, currency="CZK", **said):
    tab = f"sittings/{sitting['id']}/tab"
    file = club.get(f"{tab}/export", format=form, language=language).content
    other = admin.found(currency=currency)
    made = ok(other.send("POST", "imports/sheet", content=file, params=said), 201)
    original = ok(club.get(tab))
    assert {one["name"]: one["winnings"] for one in made["players"] if one["winnings"]} == {
        one["name"]: one["total"] for one in original["columns"] if one["total"]
    }
    assert made["hands"] == sum(line["status"] == "settled" for line in original["items"])
    assert made["first_day"] == made["last_day"] == "2026-03-05"


def evening(club, names, *hands):
    """Each hand has an amount, or None, for each name."""
    players = [ok(club.post("players", {"name": name}))["id"] for name in names]
    sitting = club.sitting("other", players, played_at="2026-03-05T19:00:00+01:00")
    for hand in hands:
        paid = {one: money for one, money in zip(players, hand, strict=False) if money is not None}
        club.hand(sitting, amounts(*paid.values()), seats=list(paid))
    return sitting


@pytest.mark.parametrize("language", ["en", "cs"])
@pytest.mark.parametrize("form", ["csv", "czech_csv", "xlsx"])
class TestEveryForm:
    def test_awkward_names_latecomers_and_large_sums(self, admin, club, form, language):
        hands = [7, -7], [None, 10**12, 1 - 10**12, -1], [0, 0], [1, 2, 3, 4, 5, -15]
        sitting = evening(club, NAMES, *hands)
        club.hand(sitting)
        arrives_the_same(admin, club, sitting, form, language)

    def test_one_hand_that_equals_its_total(self, admin, club, form, language):
        arrives_the_same(admin, club, evening(club, "AB", [100, -100]), form, language)

    def test_players_named_like_headings(self, admin, club, form, language):
        names = ["Total", "Datum", "Note", "No.", "007"]
        sitting = evening(club, names, [100, 200, -700, 100, 300], [-100, 50, 25, 200, -175])
        arrives_the_same(admin, club, sitting, form, language)

    def test_a_currency_with_three_decimals(self, admin, form, language):
        club = admin.found(currency="KWD")
        sitting = evening(club, "AB", [1234, -1234], [2500, -2500])
        # The import will not guess whether 1.234 is a thousand.
        said = {"csv": {"decimal": "point"}, "czech_csv": {"decimal": "comma"}}.get(form, {})
        arrives_the_same(admin, club, sitting, form, language, "KWD", **said)
