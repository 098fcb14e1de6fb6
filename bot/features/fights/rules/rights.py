"""Who may change a fighter, and whom a person acts for."""

from msgspec import Struct

from bot.features.fights.rules.fight_state import Fight, Fighter, FightState


class Person(Struct, frozen=True):
    user: int
    is_gm: bool

    def may_change(self, fighter: Fighter) -> bool:
        return self.is_gm or self.user in (fighter.entered_by, fighter.player)

    def may_see(self, fighter: Fighter) -> bool:
        """Its hit points and armour class."""
        return fighter.character or self.may_change(fighter)

    def runs(self, fighter: Fighter) -> bool:
        """A character that has a player is run by nobody else."""
        return fighter.player == self.user if fighter.player else self.may_change(fighter)

    def takes_part(self, fight: Fight) -> bool:
        return any(map(self.may_change, fight.order))

    def actor(self, fight: Fight) -> Fighter | None:
        """The fighter whose turn it is, if they run it and it stands. Or their own, or the next they run."""
        theirs = [each for each in fight.order[fight.turn :] + fight.order[: fight.turn] if self.runs(each)]
        if theirs and theirs[0].id == fight.current.id and not fight.current.out:
            return fight.current
        return min(theirs, key=lambda each: (not each.own, each.player is None, each.out), default=None)


def character_of(fight: Fight, user: int) -> Fighter | None:
    """Their own, or else the first that they entered under another name."""
    theirs = (each for each in fight.order if each.player == user)
    return min(theirs, key=lambda each: (not each.own, each.id), default=None)


def foes_of(fight: Fight, actor: Fighter) -> list[Fighter]:
    return [each for each in fight.order if each.monster != actor.monster and not each.out]


def owes_death_save(state: FightState, fighter: Fighter) -> bool:
    """One is due on each of its turns. Between fights there are no turns, so it may roll when it likes."""
    if not (fighter.character and fighter.status.dying):
        return False
    fight = state.fight
    return state.between_fights or (fight.current.id == fighter.id and fighter.status.saved_in != fight.round)
