"""People type and tap at random, on old messages as well as new ones, and often twice."""

import random
import re

import pytest

from tests.features.fights.fighting import ogre_fight

STEPS = 120
ONCE_ONLY = "Next turn", "Back", "Begin", "Undo", "Again", "Death save"
TARGETS = "Ogre", "Imp", "Bo", "Cy", "all", "orcs", "Orc 1", "o", "me"
DICE = (
    "d20+9 for d6",
    "2#d20 for d4 once d6",
    "d8 save dc 9 half",
    "d6 save d20 dc 9 negates",
    "2d4 heal",
    "d6",
    "d4 guidance",
    "fireball",
    "hold person",
    "bless",
    "magic missile",
    "wis save dc 12 or prone",
    "8d6 dex save dc 12 half",
)


def command(rng):
    target = rng.choice(TARGETS)
    return rng.choice(
        [
            ("roll", {"dice": rng.choice(DICE), "target": target}),
            ("roll", {"dice": rng.choice([*DICE, "death save"])}),
            (
                "initiative",
                {"dice": rng.choice(["d20", "2#d20"]), "name": rng.choice(["Orc", "Bo"]), "hp": "9"},
            ),
            ("initiative", {"dice": "d20", "hp": "8"}),
            ("fight hp", {"change": rng.choice(["-6", "+d4", "=0", "temp 2", "stable"]), "target": target}),
            ("fight condition", {"text": rng.choice(["prone", "end prone"]), "target": target, "rounds": 1}),
            (rng.choice(["fight remove", "fight move"]), {"target": rng.choice(TARGETS[1:4] + TARGETS[5:])}),
            ("fight add", {"monsters": rng.choice(["zombie", "2 wolves", "mage"])}),
            ("check", {"name": "Dex save", "dc": 10, "damage": "d6 half"}),
        ]
    )


async def use(rng, person, reply):
    if reply.entries and rng.random() < 0.2:
        return [await person.pick(reply, rng.choice(list(reply.entries)))]
    label = rng.choice(
        [each for each in reply.buttons if each not in ("Details", "End the fight")] or ["Details"]
    )
    if (
        label not in ONCE_ONLY
        or reply.private
        or {"Undo all", "Roll"} & set(reply.buttons)
        or rng.random() < 0.5
    ):
        return [await person.tap(reply, label)]
    both = [await person.tap(reply, label) for _ in range(2)]  # taps that arrive together are taken in turn
    assert sum(not each.private for each in both) <= 1, both
    return both


@pytest.mark.parametrize("seed", range(2))
async def test_nothing_breaks_and_nothing_leaks(night, ann, bo, cy, seed):
    rng, people = random.Random(seed), (ann, bo, cy)
    for person in people:
        await person("saved add", name="sword", dice="d20+9 for d6")
    await cy("character new", **{"class": "wizard"}, level=5, name="Cy")
    await cy("initiative", dice="12")
    posted, done = [(bo, await ogre_fight(ann, bo, hp="85900", ac=737))], 0
    for step in range(STEPS):
        if step == STEPS // 2:
            await night.restart()
        person, reply = posted[-min(int(rng.expovariate(0.4)) + 1, len(posted))]
        person, reply = person if reply.private else rng.choice(people), reply[-1]
        if rng.random() < 0.3 or not reply.buttons:
            name, options = command(rng)
            answers = [await person(name, **options)]
        else:
            answers = await use(rng, person, reply)
        if answers[0].form:
            answers = [
                await person.fill_in(answers[0], "+2", *[""] * (len(answers[0].form["components"]) - 1))
            ]
        for answer in answers:
            for message in (answer[place] for place in range(len(answer.messages))):
                if not message.private or person is not ann:
                    assert not re.search(
                        r"\b(85\d\d\d|737)\b", f"{message.text} {message.message.components}"
                    )
            assert answer.private or answer.buttons, answer
            done += not answer.private
            if answer.buttons:
                posted.append((person, answer))
    assert done > STEPS // 4
