"""Real games, one a file. Each becomes a tree that grows only as the search reaches it."""

NAMES = ("tictactoe", "nim", "connect4", "chess")
WINS = ("alike", "quicker")  # by whether quick wins are preferred
