from hashlib import sha256

from game.engine import DECK, write_card
from game.engine.shuffle import join_cuts, seal_of, shuffled_deck

SECRET = "ab" * 32


def test_the_seal_is_the_digest_of_the_secrets_text():
    assert seal_of("abc") == "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"


def test_a_deck_is_sorted_by_its_cards_digests():
    deck = shuffled_deck(SECRET, join_cuts(["é", "two"]), 3)
    digests = [sha256(f"{SECRET}:é|two:3:{write_card(card)}".encode()).digest() for card in deck]
    assert digests == sorted(digests)
    assert tuple(sorted(deck)) == DECK
