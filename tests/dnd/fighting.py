"""A scene, and dice whose faces a test chooses."""

from msgspec.structs import replace

from bot.dnd.creature import Action, Creature
from bot.dnd.resolve import Choices, resolve
from bot.dnd.scene import Scene, unhurt
from bot.dnd.status import Condition
from bot.engine.notation import reading, recall
from bot.engine.roller import replay, roll

SCORES = dict.fromkeys(("str", "dex", "con", "int", "wis", "cha"), 10)
HERO, FOE, OTHER, FRIEND = 1, 2, 3, 4


def creature(name="Foe", **fields):
    return Creature(name, **({"ac": 12, "hp": 30, "abilities": SCORES} | fields))


def scene_of(hero=None, foe=None, other=None, book="2024"):
    """Two players and two monsters."""
    return Scene(
        (
            unhurt(HERO, hero or creature("Hero")),
            unhurt(FOE, foe or creature("Foe"), monster=True),
            unhurt(OTHER, other or creature("Other"), monster=True),
            unhurt(FRIEND, creature("Friend")),
        ),
        book,
    )


def with_status(scene, id, *conditions, **fields):
    status = replace(scene[id].status, conditions=tuple(map(Condition, conditions)), **fields)
    return replace(
        scene, combatants=tuple(replace(c, status=status) if c.id == id else c for c in scene.combatants)
    )


class Dice:
    """Gives these faces in order, and holds every roll to what the history needs of it."""

    def __init__(self, *faces):
        self.faces, self.rolled = list(faces), []

    def __call__(self, id, expressions):
        rolls = [roll(expression, self.choose) for expression in expressions]
        for each in rolls:
            stored = recall(reading(each.expression))[0].expression
            assert replay(stored, [face for _, face in each.faces()]).total == each.total
            self.rolled.append((id, reading(each.expression)))
        return rolls

    def choose(self, faces):
        face = self.faces.pop(0)
        assert face in faces
        return face


def act(scene, action, *faces, actor=HERO, at=(FOE,), **choices):
    """The resolution, and who rolled what. Every face must be used."""
    dice = Dice(*faces)
    action = Action("Blow", action) if isinstance(action, str) else action
    resolution = resolve(scene, actor, action, at, dice, Choices(**choices))
    assert dice.faces == []
    return resolution, dice.rolled


def status_after(resolution, id=FOE):
    return resolution.consequences.scene[id].status
