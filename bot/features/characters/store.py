"""A person's characters, and each one's wounds and spent slots in each channel."""

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from bot.db.connection import Db
from bot.dnd.creature import Creature
from bot.dnd.status import Status
from bot.table.stored import players
from bot.text import name_key


class Character(Struct, frozen=True):
    """Someone's character, as it stands in one channel."""

    id: int
    user: int
    channel: int
    creature: Creature
    status: Status
    in_party: bool = False  # it is the one that its owner has chosen to play in this channel
    away: bool = False

    @property
    def name(self) -> str:
        return self.creature.name


class Version(Struct, frozen=True):
    """All that an import or an edit changes."""

    creature: Creature
    sheet: Creature | None = None  # as the last PDF or stock character had it, before the player's edits


class _Earlier(Struct, frozen=True):
    replaced_by: int  # an interaction
    version: Version


_SELECT = """
    SELECT characters.id, characters.user_id, creature, status, member.character_id IS NOT NULL, away
    FROM characters
    LEFT JOIN character_statuses AS here ON here.channel_id = :channel AND here.character_id = characters.id
    LEFT JOIN party_members AS member ON member.channel_id = :channel AND member.character_id = characters.id
"""


def played(db: Db, channel: int, user: int) -> Character | None:
    """Until they choose, it is their latest, unless they are the channel's GM."""
    chosen = db.execute(
        "SELECT character_id FROM party_members WHERE channel_id = ? AND user_id = ?", (channel, user)
    ).fetchone()
    if chosen:
        return by_id(db, channel, chosen[0]) if chosen[0] else None
    found = latest(db, channel, user)
    return found if found and players.gm(db, channel) != user else None


def latest(db: Db, channel: int, user: int) -> Character | None:
    found = _select(db, channel, "characters.user_id = :key ORDER BY chosen_at DESC LIMIT 1", user)
    return found[0] if found else None


def by_id(db: Db, channel: int, character: int) -> Character | None:
    found = _select(db, channel, "characters.id = :key", character)
    return found[0] if found else None


def by_name(db: Db, channel: int, user: int, name: str) -> Character | None:
    row = db.execute(
        "SELECT id FROM characters WHERE user_id = ? AND name_key = ?", (user, name_key(name))
    ).fetchone()
    return by_id(db, channel, row[0]) if row else None


def of_user(db: Db, channel: int, user: int) -> list[Character]:
    """The latest first."""
    return _select(db, channel, "characters.user_id = :key ORDER BY chosen_at DESC", user)


def party(db: Db, channel: int) -> list[Character]:
    """By name, with those who are away."""
    members = "characters.id IN (SELECT character_id FROM party_members WHERE channel_id = :key)"
    return _select(db, channel, f"{members} ORDER BY name_key, characters.id", channel)


def set_status(db: Db, character: Character, status: Status) -> None:
    """A character to whom something happens in a channel is in its party, unless its owner plays another."""
    db.execute(
        "INSERT OR REPLACE INTO character_statuses (channel_id, character_id, status) VALUES (?, ?, ?)",
        (character.channel, character.id, _json(status)),
    )
    join_party(db, character)


def join_party(db: Db, character: Character) -> None:
    db.execute(
        "INSERT OR IGNORE INTO party_members (channel_id, user_id, character_id) VALUES (?, ?, ?)",
        (character.channel, character.user, character.id),
    )


def choose(db: Db, channel: int, user: int, character: int | None) -> None:
    """It also becomes their latest. With None they play nobody in this channel."""
    db.execute(
        "INSERT OR REPLACE INTO party_members (channel_id, user_id, character_id) VALUES (?, ?, ?)",
        (channel, user, character),
    )
    db.execute(
        "UPDATE characters SET chosen_at = (SELECT max(chosen_at) + 1 FROM characters WHERE user_id = ?) "
        "WHERE id = ?",
        (user, character),
    )


def set_away(db: Db, character: Character, away: bool) -> None:
    db.execute(
        "UPDATE party_members SET away = ? WHERE channel_id = ? AND character_id = ?",
        (away, character.channel, character.id),
    )


def add(db: Db, user: int, version: Version) -> int:
    added = db.execute(
        "INSERT INTO characters (user_id, name_key, creature, sheet) VALUES (?, ?, ?, ?)",
        (user, name_key(version.creature.name), _json(version.creature), _json(version.sheet)),
    )
    return added.lastrowid or 0


def version_of(db: Db, character: Character) -> Version:
    [(sheet,)] = db.execute("SELECT sheet FROM characters WHERE id = ?", (character.id,))
    return Version(character.creature, msgspec.json.decode(sheet, type=Creature | None))


def revise(db: Db, character: Character, creature: Creature) -> None:
    """Its wounds stay in every channel: a maximum that is 8 higher gives it 8 more hit points."""
    db.execute(
        "UPDATE characters SET name_key = ?, creature = ?, earlier = NULL WHERE id = ?",
        (name_key(creature.name), _json(creature), character.id),
    )
    if not creature.hp or creature.hp == character.creature.hp:
        return
    for channel, status in statuses(db, character.id).items():
        gain = creature.hp - ((character.creature.hp or status.max_hp) if status.max_hp else 0)
        most = max(status.max_hp + gain, 1)
        grown = replace(status, max_hp=most, hp=0 if status.down else max(status.hp + gain, 1))
        db.execute(
            "UPDATE character_statuses SET status = ? WHERE channel_id = ? AND character_id = ?",
            (_json(grown), channel, character.id),
        )


def put_version(db: Db, character: Character, version: Version, undone_by: int | None) -> None:
    """`undone_by` is the interaction whose Undo brings back the version that this replaces."""
    earlier = _json(_Earlier(undone_by, version_of(db, character))) if undone_by else None
    revise(db, character, version.creature)
    db.execute(
        "UPDATE characters SET sheet = ?, earlier = ? WHERE id = ?",
        (_json(version.sheet), earlier, character.id),
    )


def version_before(db: Db, character: Character, interaction: int) -> Version | None:
    """None unless that interaction made the last change."""
    [(written,)] = db.execute("SELECT earlier FROM characters WHERE id = ?", (character.id,))
    earlier = written and msgspec.json.decode(written, type=_Earlier)
    return earlier.version if earlier and earlier.replaced_by == interaction else None


def statuses(db: Db, character: int) -> dict[int, Status]:
    """By channel."""
    rows = db.execute(
        "SELECT channel_id, status FROM character_statuses WHERE character_id = ?", (character,)
    )
    return {channel: msgspec.json.decode(status, type=Status) for channel, status in rows}


def remove(db: Db, character: Character) -> None:
    db.execute("DELETE FROM characters WHERE id = ?", (character.id,))


def erase_user(db: Db, user: int) -> None:
    db.execute("DELETE FROM party_members WHERE user_id = ?", (user,))
    db.execute("DELETE FROM characters WHERE user_id = ?", (user,))


def erase_channel(db: Db, channel: int) -> None:
    for table in ("party_members", "character_statuses", "rest_steps"):
        db.execute(f"DELETE FROM {table} WHERE channel_id = ?", (channel,))


def copy_of_user(db: Db, user: int) -> dict[str, object]:
    rows = db.execute("SELECT id, creature, sheet, earlier FROM characters WHERE user_id = ?", (user,))
    members = db.execute(
        "SELECT channel_id, json_extract(creature, '$.name'), away FROM party_members "
        "LEFT JOIN characters ON id = character_id WHERE party_members.user_id = ?",
        (user,),
    )
    return {
        "characters": [
            {
                "character": msgspec.json.decode(creature),
                "as_imported": msgspec.json.decode(sheet),
                "before_the_last_change": earlier and msgspec.json.decode(earlier, type=_Earlier).version,
                "by_channel": statuses(db, character),
                "latest_rests": _rest_steps(db, character),
            }
            for character, creature, sheet, earlier in rows
        ],
        "parties": [
            {"channel": channel, "plays": name, "away": bool(away)} for channel, name, away in members
        ],
    }


def _rest_steps(db: Db, character: int) -> list[object]:
    rows = db.execute("SELECT step FROM rest_steps WHERE character_id = ?", (character,))
    return [msgspec.json.decode(step) for (step,) in rows]


def _select(db: Db, channel: int, where: str, key: int) -> list[Character]:
    found = []
    for character, user, written, status, in_party, away in db.execute(
        f"{_SELECT} WHERE {where}", {"channel": channel, "key": key}
    ):
        creature = msgspec.json.decode(written, type=Creature)
        full = Status(hp=creature.hp or 0, max_hp=creature.hp or 0)
        state = msgspec.json.decode(status, type=Status) if status else full
        found.append(Character(character, user, channel, creature, state, bool(in_party), bool(away)))
    return found


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()
