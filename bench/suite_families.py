"""Which of the families of `generate` are hard for which solver. It takes about 3 CPU minutes."""

from harness import Bench
from solvers import SOLVERS

SIZES = {
    "completion": 100, "blocked": 38, "diagonals": 18, "single": 38, "forbidden": 12, "torus": 12}
CASES = 4
CPU_LIMIT = 3


def measure(bench: Bench) -> None:
    commands = [word for command in SOLVERS.values() for word in ("--", *command)]
    for family, n in SIZES.items():
        folder = bench.folder / family
        bench.run([bench.nq_sat, "generate", "--family", family, "-n", n, "--cases", CASES,
                   "-o", folder])
        bench.run([bench.nq_sat, "compare", "--suite", folder, "--timeout", CPU_LIMIT, *commands])
        table = bench.output.read_text().split("\n\n")[1].splitlines()[1:]
        scores = [row.split()[-2:] for row in table]
        bench.report(
            f"{family}, n={n}: PAR-2 and cases solved",
            ", ".join(f"{solver} {par2.rstrip('*')} ({solved})"
                      for solver, (solved, par2) in zip(SOLVERS, scores, strict=True)))
