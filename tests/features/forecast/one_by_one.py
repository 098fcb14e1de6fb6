"""A fight played as the table would play it, one call of `resolve` at a time, by the forecast's tactics."""

from functools import cache

from msgspec.structs import replace

from bot.dnd.aftermath import aftermath
from bot.dnd.conditions import conditions_of, is_incapacitated
from bot.dnd.damage_odds import DamageOdds
from bot.dnd.judging import TableRuling, judge
from bot.dnd.resolve import Choices, resolve
from bot.dnd.scene import Scene
from bot.dnd.spending import legendary_resistances_left, shortage, slots_for
from bot.dnd.status import LEGENDARY_RESISTANCE, Afflict, Relieve, Spend, Status
from bot.dnd.turn_steps import end_of_turn, roll_death_save, start_of_turn
from bot.dnd.volleys import as_action, once_of, volleys_of, with_extra_attacks, with_sneak_attack
from bot.engine.roller import roll


class OneByOne:
    def __init__(self, lineup, random):
        self.lineup, self.random, self.odds = lineup, random, DamageOdds(100)
        self.start = Scene((*lineup.party, *lineup.monsters))
        self.mean = cache(self._mean)

    def fight(self):
        """Whether the party won, someone dropped and someone died, and the round in which it ended."""
        self.scene, self.dropped = self.start, False
        order = self.lineup.order or sorted(
            (each.id for each in self.start.combatants),
            key=lambda id: (
                -self.random.randint(1, 20) - (self.start[id].creature.initiative or 0) - self.random.random()
            ),
        )
        turns = [(round, id) for round in range(1, 31) for id in order][self.lineup.turn :]
        self.lapses = {  # the turn at whose start a condition is over, by who has it and its name
            (each.id, held.text): turns.index((held.ends.round, held.ends.fighter))
            for each in self.start.combatants
            for held in each.status.conditions
            if held.ends
        }
        for passed, (round, id) in enumerate(turns):
            self.passed = passed
            over = [(who, Relieve(text)) for (who, text), end in self.lapses.items() if end == self.passed]
            self.scene = self.scene.after(over)
            self.turn(id, round)
            if not self.standing(True) or not self.standing(False):
                break
        dead = any(each.status.dead for each in self.scene.combatants if not each.monster)
        return not self.standing(True), self.dropped, dead or not self.standing(False), round

    def dice(self, _, expressions):
        return [roll(each, self.random.choice) for each in expressions]

    def standing(self, monster):
        return [each for each in self.scene.combatants if each.monster == monster and not each.status.down]

    def turn(self, id, round):
        self.scene = start_of_turn(self.scene, id, self.dice).scene
        if not self.scene[id].monster and self.scene[id].status.dying:
            self.scene = self.scene.after([(id, roll_death_save(self.scene[id], round, self.dice)[1])])
        stood = not self.scene[id].status.down
        if not is_incapacitated(self.scene[id]):
            self.act(id)
        self.scene = end_of_turn(self.scene, id, self.dice).scene
        for foe in self.standing(not self.scene[id].monster):
            if stood and not is_incapacitated(foe):
                self.harm(foe.id, "legendary")

    def act(self, id):
        if "restrained" not in conditions_of(self.scene[id]):
            self.scene = self.scene.after([(id, Relieve("prone"))])
        self.once_spent = False
        healed = [cost for cost in ("bonus", "action") if self.heal(id, cost)]
        for cost in ("action", "bonus"):
            if cost not in healed:
                self.harm(id, cost)

    def available(self, id, kind, cost):
        creature, status = self.scene[id].creature, self.scene[id].status
        for action in (*creature.actions, *creature.spells):
            cast = action.at_level(max(slots_for(creature, status, action), default=0))
            if (cast.kind, cast.cost) == (kind, cost) and not shortage(creature, status, cast):
                yield with_sneak_attack(creature, with_extra_attacks(creature, cast))

    def heal(self, id, cost):
        fallen = [
            each.id for each in self.scene.allies(self.scene[id]) if each.status.down and not each.status.dead
        ]
        heal = next(self.available(id, "healing", cost), None)
        if heal and fallen:
            self.scene = resolve(
                self.scene, id, heal, [self.random.choice(fallen)], self.dice
            ).consequences.scene
        return heal and fallen

    def _mean(self, id, action, foe):
        volleys = volleys_of(self.start[id].creature, action)
        fresh = Scene(tuple(replace(each, status=Status()) for each in self.start.combatants))
        steps = self.odds.steps(fresh, id, volleys, foe, once_of(action))
        return sum(step.average(lambda odds: odds.mean) for step in steps) / action.legendary_cost

    def targets(self, id, action):
        foes = self.standing(not self.scene[id].monster)
        self.random.shuffle(foes)
        if not self.scene[id].monster or self.lineup.tactics == "focus":
            foes.sort(key=lambda each: each.status.hp)
        return [each.id for each in foes[: max(2, (len(foes) + 1) // 2) if action.area else 1]]

    def settle(self, done):
        """A lone target that fails a save overrules it with Legendary Resistance."""
        consequences, [first, *_] = done.consequences, done.results
        target = self.scene[first.target]
        if any(not save.passed for save in first.saves) and legendary_resistances_left(
            target.creature, target.status
        ):
            saved = judge(self.scene, target.id, first.attempts, TableRuling(saved=True))
            changes = [(target.id, each) for each in (*saved.changes, Spend(LEGENDARY_RESISTANCE))]
            consequences = aftermath(self.scene, changes, self.dice)
        self.scene = consequences.scene
        for id, change in consequences.changes:
            if isinstance(change, Afflict):
                turns = (change.rounds or 30) * len(self.scene.combatants)
                self.lapses[id, change.condition.text] = self.passed + turns

    def harm(self, id, cost):
        foes, actions = self.standing(not self.scene[id].monster), list(self.available(id, "damage", cost))
        if not foes or not actions:
            return
        action = max(
            actions, key=lambda a: len(self.targets(id, a)) * sum(self.mean(id, a, f.id) for f in foes)
        )
        for place, volley in enumerate(volleys_of(self.scene[id].creature, action)):
            if targets := self.targets(id, action):
                one = as_action(action, [volley], None if self.once_spent else once_of(action))
                done = resolve(
                    self.scene, id, replace(one, parts=()), targets, self.dice, Choices(free=place > 0)
                )
                self.settle(done)
                self.once_spent |= any(
                    blow.with_once for each in done.results for blow in each.judgement.blows
                )
                self.dropped |= any(self.scene[t].status.down and not self.scene[t].monster for t in targets)
