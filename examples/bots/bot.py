"""A dice bot for any rulebook. Type a message such as: !foresight score=17 ef=4"""

import json
import sys
from subprocess import PIPE, Popen

COMMAND = ["howwell", "batch", "--chat", "--max-time", "2s"]

with Popen(COMMAND, stdin=PIPE, stdout=PIPE, encoding="utf-8") as howwell:
    assert howwell.stdin and howwell.stdout
    for message in (line for line in sys.stdin if line.startswith("!")):
        print(*message[1:].split(), file=howwell.stdin, flush=True)  # Always one line.
        reply = json.loads(howwell.stdout.readline())
        print(reply["text"], flush=True)
        if reply["gmText"] != reply["text"]:  # A hidden roll: whisper the truth to the GM.
            print(reply["gmText"], file=sys.stderr)
