"""`nq-sat check` beside the solvers whose answers it checks, and a large completion problem."""

from dataclasses import dataclass

from harness import Bench

# How much faster than the job our time may grow before it counts as more than noise.
NOISE = 1.15


@dataclass(frozen=True)
class Race:
    size: int  # of the file that makes the job, in bytes
    peer: float  # CPU seconds
    ours: float
    megabytes: float


def race_on_proof(bench: Bench, *problem: str | int, once: bool = False) -> Race:
    cnf, proof = bench.folder / "torus.cnf", bench.folder / "torus.drat"
    bench.run([bench.nq_sat, "encode", *problem, "--rules", "torus", "-o", cnf])
    solve = ["cadical", "-q", str(cnf), str(proof)]
    check = [str(bench.nq_sat), "check", "--cnf", str(cnf), "--proof", str(proof)]
    if once:
        peer, ours = bench.run(solve, (20,)), bench.run(check)
    else:
        peer, ours = bench.race(solve, check, exits=(0, 20))
    bench.expect(bench.output.read_text().startswith("right"), "cadical's proof holds")
    return Race(proof.stat().st_size, peer.cpu, ours.cpu, ours.megabytes)


def proofs(bench: Bench) -> None:
    small = race_on_proof(bench, "-n", 14)
    bench.report(
        f"check cadical's proof for `-n 14 --rules torus` ({small.size / 1e6:.0f} MB)",
        f"{small.ours:.1f} s, {small.ours / small.peer:.2f} times cadical's {small.peer:.1f} s, "
        f"{small.megabytes:.0f} MB",
        "1.5 times", small.ours <= 1.5 * small.peer)
    # n=15 is only three times the size. This one takes about five minutes.
    large = race_on_proof(bench, "-n", 16, once=True)
    bench.report(
        f"the same for n=16 ({large.size / 1e6:.0f} MB)",
        f"{large.ours:.0f} s, {large.ours / large.peer:.2f} times cadical's {large.peer:.0f} s, "
        f"{large.megabytes:.0f} MB",
        "grows no faster than cadical's time",
        large.ours / small.ours <= NOISE * large.peer / small.peer)


def race_on_model(bench: Bench, n: int) -> Race:
    cnf, model = bench.folder / "queens.cnf", bench.folder / "model"
    bench.run([bench.nq_sat, "encode", "-n", n, "--encoding", "pairwise", "-o", cnf])
    bench.run([bench.nq_sat, "-n", n, "--format", "competition", "-o", model], (10,))
    # With no decisions and no propagations allowed, picosat only loads the file.
    peer, ours = bench.race(
        ["picosat", "-l", 0, "-P", 0, "--plain", cnf], [bench.nq_sat, "check", "--cnf", cnf, model])
    bench.expect(bench.output.read_text().startswith("right"), "the model satisfies the formula")
    return Race(cnf.stat().st_size, peer.cpu, ours.cpu, ours.megabytes)


def models(bench: Bench) -> None:
    small, large = race_on_model(bench, 100), race_on_model(bench, 210)
    for race in small, large:
        bench.report(
            f"check a model against {race.size / 1e6:.0f} MB of pairwise clauses",
            f"{race.ours:.2f} s, {race.peer / race.ours:.1f} times as fast as picosat loads them "
            f"({race.peer:.2f} s), {race.megabytes:.1f} MB",
            "faster, 16 MB", race.ours < race.peer and race.megabytes <= 16)
    growth, job_growth = large.ours / small.ours, large.size / small.size
    bench.report(
        "from the first to the second", f"{growth:.1f} times the time for {job_growth:.1f} times "
        "the bytes", "grows no faster than the file", growth <= NOISE * job_growth)


def completion(bench: Bench) -> None:
    n, open_rows = 2550, 10
    # A solution for any even n that leaves 0 or 4 when divided by 6: odd columns, then even ones.
    columns = [*range(1, n, 2), *range(0, n, 2)]
    given = [[row, column] for row, column in enumerate(columns) if row % (n // open_rows)]
    problem = bench.folder / "completion.param"
    problem.write_text(f"letting n = {n}\nletting init = {given}\n")
    [usage] = bench.race([bench.nq_sat, "-f", problem, "--format", "list"])
    found = bench.output.rename(bench.folder / "completed")
    bench.run([bench.nq_sat, "check", "-f", problem, found])
    bench.report(
        f"complete n={n} with {n - len(given)} rows open", f"{usage.cpu:.2f} s", "1 s",
        usage.cpu <= 1)


def time_check(bench: Bench, *solve: str | int) -> float:
    boards = bench.folder / "boards"
    bench.run([bench.nq_sat, *solve, "-o", boards])
    [usage] = bench.race([bench.nq_sat, "check", boards])
    bench.expect(bench.output.read_text().startswith("right"), "the boards are solutions")
    return usage.cpu


def lists(bench: Bench) -> None:
    for style in "list", "board":
        seconds = time_check(bench, "-n", 13, "--all", "--engine", "fast", "--format", style)
        bench.report(
            f"check the 73,712 boards of n=13 as `{style}`", f"{seconds:.2f} s",
            "1 s", seconds <= 1)
    seconds = time_check(bench, "-n", 1000000, "--format", "list")
    bench.report("check one board of 1,000,000 rows", f"{seconds:.2f} s", "1 s", seconds <= 1)


def measure(bench: Bench) -> None:
    models(bench)
    lists(bench)
    completion(bench)
    proofs(bench)
