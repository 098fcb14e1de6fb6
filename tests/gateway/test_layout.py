from bot.gateway.layout import message
from bot.ui.card import Card, Picture


def shown(card):
    [frame] = message(card)["view"].to_components()
    return [part.get("content", "picture") for part in frame["components"]]


def test_a_table_goes_below_the_picture():
    card = Card("Answer\n```\ntable\n```\nnote", picture=Picture(b"png", "A chart"))
    assert shown(card) == ["Answer", "picture", "```\ntable\n```\nnote"]


def test_without_a_picture_the_text_stays_whole():
    assert shown(Card("Answer\n```\ntable\n```")) == ["Answer\n```\ntable\n```"]
