"""A monster as its keeper sees it, the form that takes one, and the channel's rules."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from bot.dnd.action_lines import action_line
from bot.dnd.creature import Book, Creature
from bot.errors import Refusal
from bot.features.monsters.library import AddedMonster
from bot.text import listed, shorten
from bot.ui.card import MAX_TEXT, Button, Card, Colour, Form, cut, length, lines, paragraphs
from bot.ui.long_text import long_text_fields
from bot.ui.markdown import code, escape, escape_around_code
from bot.ui.refusals import refusal_card
from bot.ui.taps import Tap

_ROOM_FOR_UNREAD = 1400
_EXAMPLE = "Bog Lurker\nAC 14\nHP 59\nClaw: d20+6 for 2d6+4 slashing"


class SendBlock(Tap, tag="monster-block"):
    pass


class EditMonster(Tap, tag="monster-edit"):
    name: str


class MendBlock(Tap, tag="monster-mend"):
    held: int


class RestoreMonster(Tap, tag="monster-restore"):
    held: int


def block_form(text: str = "") -> Form:
    fields = long_text_fields("A stat block, starting with the name", _EXAMPLE, text)
    return Form("Your monster", SendBlock(), fields)


def edit_form(monster: Creature) -> Form:
    from bot.dnd.plain_lines import write_creature

    return block_form(write_creature(monster))


def monster_card(monster: Creature, book: Book) -> Card:
    edit = Button("Edit a copy" if monster.book else "Edit", EditMonster(monster.name))
    return Card(_described(monster, from_other_book([monster], book)), buttons=(edit,))


def added_card(added: AddedMonster, held: int) -> Card:
    monster = added.monster
    lacks = [
        what for what, figure in (("armour class", monster.ac), ("hit points", monster.hp)) if not figure
    ]
    lacks += (
        [] if any(action.dice for action in (*monster.actions, *monster.spells)) else ["action with dice"]
    )
    news = lines(
        f"{'Replaced' if added.replaced else 'Kept'}. {code(f'/fight add {monster.name}')} enters it.",
        f"⚠️ I found no {' and no '.join(lacks)}." if lacks else None,
    )
    undo = [Button("Undo", RestoreMonster(held))] if added.replaced else []
    buttons = (Button("Edit", EditMonster(monster.name)), *undo)
    return Card(_described(monster, news), Colour.GOLD if lacks else Colour.GOOD, buttons)


def refused_card(refusal: Refusal, held: int) -> Card:
    return replace(refusal_card(refusal), buttons=(Button("Mend it", MendBlock(held), "primary"),))


def removed_card(monster: Creature, held: int) -> Card:
    return Card(f"Removed **{escape(monster.name)}**.", Colour.QUIET, (Button("Undo", RestoreMonster(held)),))


def rules_card(book: Book) -> Card:
    return Card(f"Monsters and spells here now follow the **{book}** rules.")


def from_other_book(monsters: Iterable[Creature], book: Book) -> str | None:
    others = [monster for monster in monsters if monster.book not in (None, book)]
    if not others:
        return None
    names = listed([escape(monster.name) for monster in others])
    return f"-# {names}: from the {others[0].book} rules, as the {book} rules have no monster of that name."


def _described(monster: Creature, news: str | None) -> str:
    """The figures that a turn needs come first. What was not used is never crowded out."""
    from bot.dnd.plain_lines import challenge_rating, write_creature

    cr = f"CR {challenge_rating(monster.cr)}" if monster.cr is not None else None
    head = (
        f"**{escape(monster.name)}**",
        f"AC {monster.ac}" if monster.ac else None,
        f"{monster.hp} HP" if monster.hp else None,
        cr,
    )
    top = lines(" · ".join(filter(None, head)), news)
    rest = replace(monster, ac=None, hp=None, cr=None, actions=(), unread=())
    figures = lines(*map(escape, write_creature(rest).splitlines()[1:]))
    unread = _whole_lines(list(_unread(monster)), _ROOM_FOR_UNREAD)
    body = _whole_lines([*_actions(monster), "", *figures.splitlines()], MAX_TEXT - length(top + unread) - 10)
    return paragraphs(top, body.strip(), unread)


def _actions(monster: Creature) -> Iterator[str]:
    for action in monster.actions:
        notes, _, dice = action_line(action, monster.actions).removeprefix(action.name).partition(": ")
        yield f"**{escape(action.name)}**{escape(notes)} {code(dice) if dice else ''}".strip()


def _unread(monster: Creature) -> Iterator[str]:
    from bot.dnd.reading import why_unread

    if monster.unread:
        yield "**Not used**, and left to you:"
    for line in monster.unread:
        why = why_unread(line)
        yield f"- {escape(shorten(line, 160))}" + (f" · {escape_around_code(cut(why, 160))}" if why else "")


def _whole_lines(texts: list[str], room: int) -> str:
    for shown in range(len(texts), 0, -1):
        more = [f"…and {len(texts) - shown} more lines, which **Edit** shows."] if shown < len(texts) else []
        if length(text := "\n".join([*texts[:shown], *more])) <= room:
            return text
    return ""
