import pytest

from tacek_domain.mentions import without
from tacek_service.banking import spellings


@pytest.mark.parametrize(
    ("name", "text", "left"),
    [
        ("Jan", "Jan paid in January", "* paid in January"),
        ("Boris", "dluh Borisovi, boris_2, Boris's", "dluh *, *_2, *'s"),
        ("Anna", "Johanna", "Johanna"),
        ("a+b (c)", "to a+b  (c).", "to *."),
        ("Pepa", "Pepovi a Pepu, ne pepř", "* a *, ne pepř"),
        ("Jan", "Janovi s Janem, ne Jana", "* s *, ne Jana"),
        ("Iva", "Iva, Ivě, s Ivou, ne Ivo ani Ivan", "*, *, s *, ne Ivo ani Ivan"),
        ("Monika", "Monice a Moniku", "* a *"),
        ("Olga", "Olze", "*"),
        ("Zdeněk", "Zdeňkovi", "*"),
        (
            "Petr",
            "Petra paid Petr Svoboda and Petr at Petrovice",
            "Petra paid Petr Svoboda and * at Petrovice",
        ),
        ("Host", "Hostinec U Tygra", "Hostinec U Tygra"),
        ("Bořek\u200b", "Bo\u200břek dluží", "* dluží"),
        ("Jiří Dvořák", "Jiri Dvorak, Dvořák Jiří", "*, *"),
        ("Jan", "účet 19-2000145399 / 0800, 2000145399, 0800", "účet *, *, 0800"),
        ("Jan", "cz65 0800 0000 1920 0014 5399.", "*."),
    ],
)
def test_a_person_is_found_in_free_text_and_nobody_else(name, text, left):
    numbers = spellings("CZ6508000000192000145399")
    assert (
        without(text, "*", names=[name], numbers=numbers, others=["Petra", "Petr Svoboda"]) == left
    )
