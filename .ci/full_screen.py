"""Steps through the worked example on a pty, with the command given as arguments."""

import sys
from pathlib import Path

sys.path.append(str(Path(__file__).parent.parent))
from tests.support.terminal import Terminal

with Terminal(command=sys.argv[1:], env={"TERM": "xterm-256color"}) as terminal:
    sys.exit(terminal.expect("step 1/").send("G").expect("Value 4").send("q").status())
