"""A dice bot for one game. Type a message such as: !score=17 ef=4"""

import json
import re
import sys
from subprocess import PIPE, Popen

with Popen(["howwell", "batch"], stdin=PIPE, stdout=PIPE, encoding="utf-8") as howwell:
    assert howwell.stdin and howwell.stdout
    for message in (line for line in sys.stdin if line.startswith("!")):
        inputs: dict[str, list[str]] = {}
        for name, value in re.findall(r"(\w+)=(\S+)", message):
            inputs.setdefault(name, []).append(value)
        # The move is ours to choose, not the chat's, because `batch` would read a path.
        request = {"verb": "roll", "move": "foresight", "inputs": inputs}
        print(json.dumps(request), file=howwell.stdin, flush=True)
        match json.loads(howwell.stdout.readline()):
            case {"error": error}:
                print(error["message"], flush=True)
            case {"dice": dice, "results": {"grade": grade}, "means": means}:
                print([die["face"] for die in dice], f"{grade}: {means}", flush=True)
