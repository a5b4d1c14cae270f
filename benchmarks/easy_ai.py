"""python easy_ai.py DEPTH [table]: Connect Four for easyAI, on bitboards, with the tutor's
evaluation computed line by line. It prints the value from X's side."""

import sys

from easyAI import Negamax, TranspositionTable, TwoPlayerGame

DIRECTIONS = (1, 6, 7, 8)
ALL = sum(1 << 7 * column + row for column in range(7) for row in range(6))
CENTRE = 0b111111 << 21
FOURS = [
    four
    for start in range(49)
    for step in DIRECTIONS
    if not (four := sum(1 << start + step * n for n in range(4))) & ~ALL
]


def has_four(discs):
    for step in DIRECTIONS:
        pairs = discs & discs >> step
        if pairs & pairs >> 2 * step:
            return True
    return False


class ConnectFour(TwoPlayerGame):
    def __init__(self):
        self.current_player, self.discs, self.heights = 1, [0, 0, 0], [0] * 7

    def possible_moves(self):
        return [column for column in range(7) if self.heights[column] < 6]

    def make_move(self, column):
        self.discs[self.current_player] |= 1 << 7 * column + self.heights[column]
        self.heights[column] += 1

    def unmake_move(self, column):
        self.heights[column] -= 1
        self.discs[self.current_player] ^= 1 << 7 * column + self.heights[column]

    def is_over(self):
        return has_four(self.discs[3 - self.current_player]) or self.discs[1] | self.discs[2] == ALL

    def ttentry(self):
        return self.discs[1], self.discs[2]

    def scoring(self):
        own, other = self.discs[self.current_player], self.discs[3 - self.current_player]
        if has_four(other):
            return -1000
        lead = [0] * 5
        for four in FOURS:
            if not four & other:
                lead[(four & own).bit_count()] += 1
            elif not four & own:
                lead[(four & other).bit_count()] -= 1
        centre = (own & CENTRE).bit_count() - (other & CENTRE).bit_count()
        return 3 * centre + 2 * lead[2] + 5 * lead[3]


if __name__ == "__main__":
    search = Negamax(int(sys.argv[1]), tt=TranspositionTable() if sys.argv[2:] else None)
    search(ConnectFour())
    print(search.alpha)
