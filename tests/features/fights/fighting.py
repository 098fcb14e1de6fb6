"""What the tests of fights share."""

import re


async def ogre_fight(gm, player, **ogre):
    """The player, then the Ogre, then the Imp. A roll to hit of `d1+N` leaves nothing to chance."""
    await gm("session gm", user=gm)
    await gm("initiative", **{"dice": "15", "name": "Ogre", "hp": "859", "ac": 73, "attacks": CLUB} | ogre)
    await gm("initiative", dice="5", name="Imp", hp="10", ac=13)
    return await player("initiative", dice="19", hp="22", ac=12)


CLUB = "d1+40 for d1+6 club"


async def hit_points(person):
    """As their own `/fight status` shows them."""
    status = await person("fight status")
    assert status.private
    return dict(re.findall(r"\*\*(.+?)\*\*(?: 👈)? · (\d+/\d+)", status.text))


async def taps(person, reply, *labels):
    for label in labels:
        reply = await person.tap(reply, label)
    return reply


async def plays(person, name, *lines):
    """Gives them a character who goes first, and whose axe always hits for 10."""
    sheet = [name, "Fighter 5", "AC 18", "HP 44", "Initiative +50", "Axe: d1+40 for d1+9 slashing", *lines]
    await person.fill_in(await person("character import"), "\n".join(sheet))


async def imp_fight(gm, players, count=1, *lines):
    """The card of a fight that has begun. The imps have 859 hit points, and their stings hit for 7."""
    await gm("session gm", user=gm)
    block = ["Ember Imp", "AC 13", "HP 859", "Sting: d1+40 for d1+6 piercing", *lines]
    await gm.fill_in(await gm("monster add"), "\n".join(block))
    card = await gm("fight add", monsters=f"{count} ember imp")
    for player in players:
        card = await player.tap(card, "Join")
    return await gm.tap(card, "Begin")


async def last_dice(person):
    return (await person.history())[-1]["dice"]
