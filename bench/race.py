"""Times `howwell` beside its peers, and checks that their answers agree.

Usage: python bench/race.py ["duel scale=25" ...]

howwell is charged its whole process's CPU time, the best of three runs; Icepool and Storm only
their computing. Exits 1 if an answer differs.
"""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from statistics import geometric_mean, median
from typing import IO, Any, TypeAlias

ROOT = Path(__file__).parent.parent
HOWWELL = os.environ.get("HOWWELL", str(ROOT / "target/release/howwell"))
WORKLOADS = [
    "relay steps=500",
    "duel scale=25",
    "skirmish size=2",
    "chase far=200",
    "tennis sets=110",
    "project goal=200 days=400",
    "grid n=500",
    "keep n=80 sides=50 keep=40",
]
STORM_FLOAT = {"duel", "skirmish", "chase", "project"}
STORM_EXACT = STORM_FLOAT - {"project"}  # A large project takes it over a minute.

Results: TypeAlias = dict[str, dict[str, Fraction]]


@dataclass(order=True)
class Cost:
    """What a process spent."""

    seconds: float
    megabytes: float


def run(command: Sequence[str | Path], out: IO[bytes] | int = subprocess.DEVNULL) -> Cost:
    process = subprocess.Popen(command, stdout=out)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        sys.exit(f"failed: {command}")
    return Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def lines(command: Sequence[str | Path]) -> tuple[Cost, list[bytes]]:
    with tempfile.TemporaryFile() as out:
        cost = run(command, out)
        out.seek(0)
        return cost, out.readlines()


def peer(name: str, *words: str) -> tuple[Cost, Results]:
    cost, printed = lines([sys.executable, ROOT / f"bench/peers/{name}_scenes.py", *words])
    answer = json.loads(printed[-1])
    results = {
        result: {value: Fraction(p) for value, p in rows.items()}
        for result, rows in answer["results"].items()
    }
    return Cost(answer["seconds"], cost.megabytes), results


def odds_command(name: str, *inputs: str) -> list[str]:
    given = dict(pair.split("=") for pair in inputs)
    if name == "grid":
        sweep = f"sc=1..{given['n']}"
        move = ["foresight.oppose", sweep, "vs", sweep, "--only", "winner"]
    elif name == "keep":
        move = ["{n}d{sides}kh{keep}".format(**given)]
    else:
        move = [str(ROOT / f"examples/{name}.rules"), *inputs]
    return [HOWWELL, "odds", *move, "--json"]


def ours(words: list[str], field: str) -> tuple[Cost, Results]:
    """`field` is `p` for decimals, or `exact` for fractions."""
    command = odds_command(*words) + ["--exact"] * (field == "exact")
    cost, printed = min(lines(command) for _ in range(3))

    def rows(odds: dict[str, Any]) -> dict[str, Fraction]:
        return {str(row["value"]): Fraction(row[field]) for row in odds["rows"]}

    answers = map(json.loads, printed)
    if words[0] == "grid":
        firsts = (rows(a["results"]["winner"]).get("First", 0) * a["inputs"]["sc"] for a in answers)
        return cost, {"grid": {"pairs": Fraction(len(printed)), "First": sum(firsts, Fraction())}}
    results = next(answers)["results"].items()
    return cost, {"sum" if name == "total" else name: rows(odds) for name, odds in results}


def agree(got: Results, want: Results, tolerance: Fraction) -> bool:
    tiny = tolerance / 10**290  # Below this a float is zero.
    never = Fraction()
    pairs = (
        (got[name].get(value, never), rows.get(value, never))
        for name, rows in want.items()
        for value in rows.keys() | got[name].keys()
    )
    return all(abs(ours - theirs) <= theirs * tolerance + tiny for ours, theirs in pairs)


def race(workloads: list[str]) -> bool:
    print("| CPU ms | howwell | Icepool | Storm float | howwell `--exact` | Storm exact |")
    print("|---|--:|--:|--:|--:|--:|")
    over_icepool, over_exact, all_agree = [], [], True
    for workload in workloads:
        words = workload.split()
        icepool, want = peer("icepool", *words)
        (quick, decimals), (slow, fractions) = ours(words, "p"), ours(words, "exact")
        storm = peer("storm", *words, "--float")[0] if words[0] in STORM_FLOAT else None
        storm_exact = peer("storm", *words)[0] if words[0] in STORM_EXACT else None
        if not (agree(decimals, want, Fraction(1, 10**9)) and agree(fractions, want, Fraction())):
            print(f"the answers to {workload} differ")
            all_agree = False
        over_icepool.append(icepool.seconds / quick.seconds)
        over_exact.append(min(icepool, storm_exact or icepool).seconds / slow.seconds)
        costs = (quick, icepool, storm, slow, storm_exact)
        cells = (f"{1000 * cost.seconds:,.1f}" if cost else "" for cost in costs)
        print(f"| `{workload}` | {' | '.join(cells)} |", flush=True)
    print(f"\nOur floats against Icepool's fractions: {geometric_mean(over_icepool):.0f}x")
    mean, least = geometric_mean(over_exact), min(over_exact)
    print(f"Our fractions against the quicker exact peer: {mean:.0f}x, and at least {least:.1f}x")
    return all_agree


def large_skirmish() -> None:
    storm, _ = peer("storm", "skirmish", "size=3", "--float")
    for name, cost in ("howwell", run(odds_command("skirmish", "size=3"))), ("Storm float", storm):
        print(f"skirmish size=3, {name}: {cost.seconds:.2f} s, {cost.megabytes:.0f} MB")


def typical(command: Sequence[str | Path], runs: int = 15) -> float:
    """The median CPU time in milliseconds."""
    return 1000 * median(run(command).seconds for _ in range(runs))


def design_tools() -> None:
    """Each tool on each built-in rulebook, over its usual table."""
    books = json.loads(lines([HOWWELL, "list", "--json"])[1][0])["rulebooks"]
    times: dict[str, list[tuple[float, str]]] = {}
    for book in (book for book in books if book["built_in"]):
        name, check = book["name"], book["moves"][0]
        main = next(each for each in check["inputs"] if each["usual"])
        sweep = f"{main['name']}={main['usual'][0]}..{main['usual'][-1]}"
        tools = {
            "table": [],
            "lint": [],
            "compare": [sweep, "with", "icore", "level=-8..13"],
            "convert": [*check["example"].split(), "--to", "foresight"],
            "find": [sweep, "--want", "success >= 60%"],
        }
        for tool, words in tools.items():
            times.setdefault(tool, []).append((typical([HOWWELL, tool, name, *words], 3), name))
    for tool, each in times.items():
        print("Slowest `{}`: {:.0f} ms, on {}".format(tool, *max(each)))


def other_scenes() -> None:
    """Scenes that no peer was given."""
    file = str(ROOT / "bench/scenes/others.rules")
    moves = json.loads(lines([HOWWELL, "list", file, "--json"])[1][0])["rulebooks"][0]["moves"]
    named = [(move["name"], f"{file}.{move['name']}") for move in moves]
    for name, move in [*named, ("sum", "100d100 + 100d100")]:
        cost = min(run([HOWWELL, "odds", move, "--json"]) for _ in range(3))
        print(f"`{name}`: {1000 * cost.seconds:.0f} ms, {cost.megabytes:.0f} MB")


def batch() -> None:
    requests = (
        {"move": "foresight", "inputs": {"score": 1 + n % 20, "mod": n % 7 - 3}, "stake": "time"}
        for n in range(100_000)
    )
    with tempfile.NamedTemporaryFile("w") as file:
        print(*map(json.dumps, requests), sep="\n", file=file, flush=True)
        seconds = run(["sh", "-c", 'exec "$0" batch < "$1"', HOWWELL, file.name]).seconds
    print(f"An explained roll through `batch`: {10 * seconds:.1f} µs")


def start_up() -> None:
    roll = typical([HOWWELL, "roll", "foresight", "score=17", "ef=4", "--stake", "time"], 99)
    d20 = typical([sys.executable, "-c", "import d20; print(d20.roll('1d100'))"])
    print(f"One roll, whole process: howwell {roll:.2f} ms, d20 {d20:.0f} ms ({d20 / roll:.0f}x)")
    questions = sorted((ROOT / "examples/questions").glob("*.rules"))
    slowest, name = max((typical([HOWWELL, "odds", q, "--exact"]), q.stem) for q in questions)
    icepool = typical([sys.executable, "-c", "import icepool"])
    print(f"Slowest question, exact: {name}, {slowest:.1f} ms; importing Icepool {icepool:.0f} ms")


def main() -> int:
    sys.set_int_max_str_digits(0)
    # A child's peak memory starts from its parent's, so this goes before any large answer is read.
    if not sys.argv[1:]:
        start_up()
        large_skirmish()
        other_scenes()
        design_tools()
        batch()
        print()
    return int(not race(sys.argv[1:] or WORKLOADS))


if __name__ == "__main__":
    sys.exit(main())
