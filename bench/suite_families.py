"""Which of the families of `generate` are hard for which solver. It takes about 3 CPU minutes."""

import json
import re
from pathlib import Path

from harness import SOLVER_EXITS, Bench
from solvers import SOLVERS

SIZES = {
    "completion": 100, "blocked": 38, "diagonals": 18, "single": 38, "forbidden": 12, "torus": 12}
CASES = 4
CPU_LIMIT = 3
KILLED = 128 + 9


def solve(bench: Bench, solver: str, cnf: Path, verdict: str) -> float | None:
    """CPU seconds, or None at the limit."""
    words = [word.format(cnf=cnf, out="/dev/null") for word in SOLVERS[solver]]
    usage = bench.run(["prlimit", f"--cpu={CPU_LIMIT}", *words], (*SOLVER_EXITS, KILLED))
    if usage.exit_code == KILLED:
        return None
    said = re.search(r"^(?:s )?(SAT|UNSAT)ISFIABLE", bench.output.read_text(), re.MULTILINE)
    bench.expect(said is not None and said[1].lower() == verdict, f"{solver} on {cnf.name}")
    return usage.cpu


def summary(times: list[float | None]) -> str:
    """The mean, with a case that hit the limit counted at the limit."""
    mean = sum(CPU_LIMIT if time is None else time for time in times) / len(times)
    unsolved = times.count(None)
    return f">{mean:.2f} ({unsolved} unsolved)" if unsolved else f"{mean:.2f}"


def measure(bench: Bench) -> None:
    for family, n in SIZES.items():
        folder = bench.folder / family
        bench.run([bench.nq_sat, "generate", "--family", family, "-n", n, "--cases", CASES,
                   "-o", folder])
        cases = json.loads((folder / "manifest.json").read_text())["cases"]
        times = {solver: [solve(bench, solver, folder / case["file"], case["verdict"])
                          for case in cases] for solver in SOLVERS}
        solvable = sum(case["verdict"] == "sat" for case in cases)
        bench.report(
            f"{family}, n={n}, {solvable} of {CASES} satisfiable: mean CPU seconds",
            ", ".join(f"{solver} {summary(each)}" for solver, each in times.items()))
