"""The forecast beside a plain Python loop over the same fight: four players against six monsters.

    python benchmarks/forecast.py
    python benchmarks/forecast.py --books     # every book monster against a stock party of its own level

The loop knows only what this fight needs. Both sides are warmed up, and the forecast's time includes working
out its tables. The figures are processor time, the best of three runs that take turns.
"""

import random
import sys
import time
from collections.abc import Callable
from itertools import chain, repeat
from typing import NamedTuple

from bot.dnd.books import BOOKS
from bot.dnd.creature import Action, Creature
from bot.dnd.monsters import find_monster, monster_names
from bot.dnd.scene import unhurt
from bot.dnd.stock import stock_party
from bot.features.forecast.kinds import Kinds
from bot.features.forecast.lineup import MAX_ROUNDS, fresh_lineup
from bot.features.forecast.omissions import not_counted
from bot.features.forecast.playing import play

LOOPED_FIGHTS = 10_000


class Fighter(NamedTuple):
    name: str
    ac: int
    hp: int
    initiative: int
    attacks: int
    to_hit: int
    dice: int
    sides: int
    bonus: int

    def creature(self) -> Creature:
        dice = f"{self.attacks}#d20+{self.to_hit} for {self.dice}d{self.sides}+{self.bonus}"
        return Creature(
            self.name, ac=self.ac, hp=self.hp, initiative=self.initiative, actions=(Action("Attack", dice),)
        )


PARTY = [
    Fighter("Fighter", 18, 44, 1, 2, 7, 2, 6, 4),
    Fighter("Rogue", 16, 38, 4, 1, 7, 4, 6, 4),
    Fighter("Cleric", 18, 38, 0, 1, 7, 2, 8, 4),
    Fighter("Wizard", 12, 32, 2, 1, 7, 2, 10, 0),
]
MONSTERS = [
    (4, Fighter("Raider", 13, 15, 1, 1, 5, 1, 12, 3)),
    (2, Fighter("Brute", 11, 59, -1, 1, 6, 2, 8, 4)),
]


def one_fight(fighters: list[Fighter], rng: random.Random) -> bool:
    """Whether someone dropped."""
    players, monsters = range(len(PARTY)), range(len(PARTY), len(fighters))
    hp, saves, dropped = [each.hp for each in fighters], [[0, 0] for _ in players], False
    order = sorted(
        range(len(fighters)), key=lambda i: -rng.randint(1, 20) - fighters[i].initiative - rng.random()
    )
    for actor in chain.from_iterable(repeat(order, MAX_ROUNDS)):
        fighter, is_player = fighters[actor], actor in players
        if is_player and not hp[actor] and max(saves[actor]) < 3:
            face = rng.randint(1, 20)
            saves[actor][face < 10] += 2 if face == 1 else 1
            hp[actor] = int(face == 20)
        for _ in range(fighter.attacks if hp[actor] else 0):
            foes = [i for i in (monsters if is_player else players) if hp[i]]
            fewest = min(hp[i] for i in foes) if is_player else None
            target = rng.choice([i for i in foes if hp[i] == fewest] if is_player else foes)
            left = hp[target] - damage(fighter, fighters[target].ac, rng)
            hp[target] = max(left, 0)
            if left <= 0 and not is_player:
                saves[target], dropped = [0, 3 if -left >= fighters[target].hp else 0], True
            if left <= 0 and len(foes) == 1:
                return dropped
    return dropped


def damage(fighter: Fighter, ac: int, rng: random.Random) -> int:
    face = rng.randint(1, 20)
    if face == 1 or (face < 20 and face + fighter.to_hit < ac):
        return 0
    dice = 2 * fighter.dice if face == 20 else fighter.dice
    return sum(rng.randint(1, fighter.sides) for _ in range(dice)) + fighter.bonus


def looped(fights: int) -> float:
    fighters, rng = PARTY + [each for count, each in MONSTERS for _ in range(count)], random.Random(1)
    return sum(one_fight(fighters, rng) for _ in range(fights)) / fights


def side_by_side(fights: int) -> float:
    party = [unhurt(0, each.creature()) for each in PARTY]
    monsters = [(count, each.creature()) for count, each in MONSTERS]
    return play(fresh_lineup(party, monsters, "2024", "spread"), fights, seed=1).drop


def timed(player: Callable[[int], float], fights: int) -> tuple[float, float]:
    """Microseconds for a fight, and the share in which someone dropped."""
    start = time.process_time()
    drop = player(fights)
    return (time.process_time() - start) / fights * 1e6, drop


def beside_the_loop() -> None:
    looped(100), side_by_side(100)
    cases = [("plain loop", looped, LOOPED_FIGHTS), *(("forecast", side_by_side, 10**n) for n in (4, 5, 6))]
    runs = [[timed(player, fights) for _, player, fights in cases] for _ in range(3)]
    best = [min(each) for each in zip(*runs, strict=True)]
    print("| Played by | Fights | µs a fight | Times the loop | Someone drops |")
    print("| --- | --- | --- | --- | --- |")
    for (name, _, fights), (micros, drop) in zip(cases, best, strict=True):
        print(f"| {name} | {fights:,} | {micros:.1f} | {best[0][0] / micros:.0f} | {drop:.1%} |")


def every_monster() -> None:
    for book in BOOKS:
        names, in_full, slowest = monster_names(book), 0, (0.0, "")
        for name in names:
            monster, start = find_monster(name, book), time.process_time()
            party = [unhurt(0, each) for each in stock_party(4, min(max(int(monster.cr or 1), 1), 20))]
            lineup = fresh_lineup(party, [(1, monster)], book, "spread")
            kinds = Kinds(lineup)
            play(lineup, 200, 1, kinds)
            in_full += not any(each.monster and each.things for each in not_counted(lineup, kinds.used_by))
            slowest = max(slowest, (time.process_time() - start, name))
        print(f"{book}: {in_full} of {len(names)} counted in full. Slowest: {slowest[1]}, {slowest[0]:.1f} s")


if __name__ == "__main__":
    every_monster() if "--books" in sys.argv else beside_the_loop()
