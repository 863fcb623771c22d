"""Plants one mistake at a time in each built-in rulebook, and lists those that no test catches.

Usage: python tests/mutate.py [RULEBOOK ...]

Every threshold and table cell is moved by one, and every comparison is made to take or leave its
boundary. Exits 1 if a mutant survives: read each, as some mean the same as the original.
"""

import json
import os
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

RULEBOOKS = Path(__file__).parent.parent / "crates/howwell/rulebooks"
# The tests of each rulebook have this in their names.
TESTS = {
    "coc7": "cthulhu",
    "cofd": "darkness",
    "foresight-1986": "foresight::",
    "foresight": "foresight::",
    "icore": "icore::",
    "wfrp4": "warhammer",
    "bond007": "bond",
    "pf2e": "pathfinder",
    "pbta": "apocalypse",
}
BOUNDARIES = {"<": "<=", "<=": "<", ">": ">=", ">=": ">"}
# What is no part of the rule comes first, so that nothing inside it is matched.
PARTS = re.compile(
    r'^expect.*|^allow.*|#.*|(?:if [^{\n]*\{ *|^[^\n]*-> *)?note .*|"[^"\n]*"|usually \S+|->'
    r"|[A-Za-z_]\w*|(?P<number>\d+)|(?P<comparison>[<>]=?)",
    re.MULTILINE,
)


def mutants(text: str) -> Iterator[tuple[str, str]]:
    """Each faulty text, with a line that says what was changed."""
    for part in PARTS.finditer(text):
        if part.lastgroup:
            new = BOUNDARIES.get(part[0]) or str(int(part[0]) + 1)
            line = text.count("\n", 0, part.start())
            change = f"{line + 1}: {part[0]} to {new} in {text.splitlines()[line].strip()[:90]}"
            yield text[: part.start()] + new + text[part.end() :], change


def test_binaries() -> list[str]:
    command = "cargo test -p howwell --test engine --test games --no-run --message-format json"
    built = subprocess.run(command.split(), stdout=subprocess.PIPE, check=True)
    return [
        path for line in built.stdout.splitlines() if (path := json.loads(line).get("executable"))
    ]


def is_caught(binaries: list[str], name: str, text: str) -> bool:
    environment = os.environ | {f"MUTANT_{name}": text, "RUST_BACKTRACE": "0"}
    for binary in binaries:
        command = [binary, TESTS.get(name, name), "defaults::"]
        with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE) as run:
            if any(b"FAILED" in line for line in run.stdout or []):
                run.kill()
                return True
    return False


def main() -> int:
    binaries, tried, survived = test_binaries(), 0, 0
    for name in sys.argv[1:] or sorted(path.stem for path in RULEBOOKS.glob("*.rules")):
        for text, change in mutants((RULEBOOKS / f"{name}.rules").read_text("utf-8")):
            tried += 1
            if not is_caught(binaries, name, text):
                survived += 1
                print(f"{name}:{change}", flush=True)
    print(f"{tried - survived} of {tried} mutants caught")
    return int(survived > 0)


if __name__ == "__main__":
    sys.exit(main())
