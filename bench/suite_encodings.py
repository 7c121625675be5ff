"""The size of each encoding, how long solvers take on it, and what `compare` adds to that."""

import math
import statistics

from harness import Bench
from solvers import compare

SIZE = 100
TIME_LIMIT = 10
PEERS = ["picosat", "cadical"]


def measure_encodings(bench: Bench) -> None:
    runs = compare(bench, ["--sizes", SIZE, "--repeat", 3, "--timeout", TIME_LIMIT], PEERS)
    for encoding, sample in {run["encoding"]: run for run in runs}.items():
        [ours] = bench.race([bench.nq_sat, "-n", SIZE, "--encoding", encoding])
        times = [f"nq-sat {ours.cpu:.2f} s"]
        for solver in PEERS:
            median = statistics.median(
                run["cpu_seconds"] if run["result"] == "sat" else math.inf
                for run in runs if (run["solver"], run["encoding"]) == (solver, encoding))
            times.append(f"{solver} {median:.2f} s" if median < math.inf else f"{solver} unsolved")
        bench.report(f"{encoding}, n={SIZE}",
                     f"{sample['variables']:,} variables, {sample['clauses']:,} clauses; "
                     + ", ".join(times))


def measure_own_work(bench: Bench) -> None:
    """Pairwise is the worst case: its formula is large, and easy for its size."""
    choices: dict[str, list[str]]
    choices = {"all encodings": [], "pairwise": ["--encodings", "pairwise"]}
    for name, choice in choices.items():
        usage = bench.run([bench.nq_sat, "compare", "--sizes", "50..100:10", "--format", "csv",
                           *choice, "--", "picosat", "{cnf}"])
        solver = sum(float(row.split(",")[-2]) for row in bench.output.read_text().split()[1:])
        share = usage.cpu / solver - 1
        bench.report(f"`compare`'s own CPU time, n=50 to 100, {name}", f"{share:.1%} of picosat's",
                     "under 10%", share < 0.1)


def measure(bench: Bench) -> None:
    measure_encodings(bench)
    measure_own_work(bench)
