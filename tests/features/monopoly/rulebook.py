class Rulebook:
    """The rules as a person would follow them, with a queue of players and a list of prisoners."""

    def __init__(self, players):
        self.queue, self.tries, self.doubles, self.moved = list(players), {}, 0, None

    def pass_the_dice(self):
        self.queue.append(self.queue.pop(0))
        self.doubles = 0

    def throw(self, first, second):
        player = self.moved = self.queue[0]
        if player in self.tries:
            self.tries[player] += 1
            if first == second or self.tries[player] == 3:
                del self.tries[player]
            else:
                self.moved = None
        elif first == second:
            self.doubles += 1
            if self.doubles < 3:
                return
            self.tries[player], self.moved = 0, None
        self.pass_the_dice()

    def send(self):
        self.tries[self.moved] = 0
        if self.doubles:
            self.pass_the_dice()
        self.moved = None

    def leave(self, player):
        if player == self.queue[0]:
            self.doubles = 0
        self.queue.remove(player)
        self.tries.pop(player, None)
        self.moved = None if self.moved == player else self.moved
