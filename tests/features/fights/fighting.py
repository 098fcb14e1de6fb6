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
