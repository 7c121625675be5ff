"""The size of each encoding, and how long solvers take on it."""

import statistics

from harness import SOLVER_EXITS, Bench

SIZE = 100
TIME_LIMIT = 10
SEEDS = range(3)
TIMED_OUT = 124


def seconds_on_dump(bench: Bench, solver: str, encoding: str) -> str:
    """One order of the clauses may be lucky, so this is the median of a few."""
    cnf = bench.folder / "formula.cnf"
    times = []
    for seed in SEEDS:
        bench.run([bench.nq_sat, "encode", "-n", SIZE, "--encoding", encoding,
                   "--shuffle", "--seed", seed, "-o", cnf])
        usage = bench.run(["timeout", TIME_LIMIT, solver, cnf], (*SOLVER_EXITS, TIMED_OUT))
        times.append(float("inf") if usage.exit_code == TIMED_OUT else usage.cpu)
    median = statistics.median(times)
    return f"{median:.2f} s" if median < TIME_LIMIT else f"over {TIME_LIMIT} s"


def measure(bench: Bench) -> None:
    bench.run([bench.nq_sat, "encodings", "-n", SIZE])
    for row in bench.output.read_text().splitlines()[1:]:
        encoding, variables, clauses = row.split()[:3]
        [ours] = bench.race([bench.nq_sat, "-n", SIZE, "--encoding", encoding])
        bench.report(
            f"{encoding}, n={SIZE}",
            f"{int(variables):,} variables, {int(clauses):,} clauses; nq-sat {ours.cpu:.2f} s, "
            f"picosat {seconds_on_dump(bench, 'picosat', encoding)}, "
            f"cadical {seconds_on_dump(bench, 'cadical', encoding)}")
