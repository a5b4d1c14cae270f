"""Connect Four for easyAI, on bitboards, with the tutor's evaluation computed line by line.

Run it as `python easy_ai.py DEPTH [table]`. It prints the value from X's side.
"""

import sys

from easyAI import Negamax, TranspositionTable, TwoPlayerGame

DIRECTIONS = (1, 6, 7, 8)
FULL_BOARD = sum(1 << 7 * column + row for column in range(7) for row in range(6))
CENTRE = 0b111111 << 21
LINES = [
    line
    for start in range(49)
    for step in DIRECTIONS
    if not (line := sum(1 << start + step * n for n in range(4))) & ~FULL_BOARD
]


def has_four(discs):
    """Return whether a bitboard has four discs in a line."""
    for step in DIRECTIONS:
        pairs = discs & discs >> step
        if pairs & pairs >> 2 * step:
            return True
    return False


class ConnectFour(TwoPlayerGame):
    def __init__(self):
        self.current_player = 1
        self.discs = [0, 0, 0]  # by player, and easyAI numbers them 1 and 2
        self.heights = [0] * 7

    def possible_moves(self):
        return [column for column in range(7) if self.heights[column] < 6]

    def make_move(self, column):
        self.discs[self.current_player] |= 1 << 7 * column + self.heights[column]
        self.heights[column] += 1

    def unmake_move(self, column):
        self.heights[column] -= 1
        self.discs[self.current_player] ^= 1 << 7 * column + self.heights[column]

    def is_over(self):
        return (
            has_four(self.discs[3 - self.current_player])
            or self.discs[1] | self.discs[2] == FULL_BOARD
        )

    def ttentry(self):
        """Return the position's key in easyAI's transposition table."""
        return self.discs[1], self.discs[2]

    def scoring(self):
        """Return the tutor's evaluation, from the side of the player to move."""
        mine = self.discs[self.current_player]
        theirs = self.discs[3 - self.current_player]
        if has_four(theirs):
            return -1000
        lead = [0] * 5
        for line in LINES:
            if not line & theirs:
                lead[(line & mine).bit_count()] += 1
            elif not line & mine:
                lead[(line & theirs).bit_count()] -= 1
        centre = (mine & CENTRE).bit_count() - (theirs & CENTRE).bit_count()
        return 3 * centre + 2 * lead[2] + 5 * lead[3]


if __name__ == "__main__":
    search = Negamax(int(sys.argv[1]), tt=TranspositionTable() if sys.argv[2:] else None)
    search(ConnectFour())
    print(search.alpha)
