"""The sat engine and the encoder, beside picosat, clasp and dd."""

import statistics
from pathlib import Path

from harness import SOLVER_EXITS, Bench, Command

SQUARES_WORTH_A_START = 2000  # what starting a process costs


def pairwise_file(bench: Bench, *problem: str | int) -> Path:
    path = bench.folder / "pairwise.cnf"
    bench.run([bench.nq_sat, "encode", *problem, "--encoding", "pairwise", "-o", path])
    return path


def list_all(bench: Bench, *problem: str | int, threads: int = 1) -> Command:
    return [bench.nq_sat, *problem, "--all", "--format", "list", "--threads", threads]


def lines_printed(bench: Bench) -> int:
    return bench.output.read_bytes().count(b"\n")


def one_solution(bench: Bench) -> None:
    peer, small, large = bench.race(
        ["picosat", pairwise_file(bench, "-n", 100)],
        [bench.nq_sat, "-n", 100],
        [bench.nq_sat, "-n", 1000],
    )
    bench.report(
        "one solution, n=100",
        f"{small.cpu:.3f} s, {peer.cpu / small.cpu:.1f} times as fast as picosat "
        f"({peer.cpu:.2f} s)",
        "10 times", peer.cpu >= 10 * small.cpu)
    bench.report(
        "one solution, n=1000",
        f"{large.cpu:.2f} s, {large.cpu / peer.cpu:.1f} times that picosat time, "
        f"{large.megabytes:.0f} MB",
        "10 times, 450 MB", large.cpu <= 10 * peer.cpu and large.megabytes <= 450)


def no_size_stalls(bench: Bench) -> None:
    """The formula grows with the squares, and so should the time."""
    sizes = [*range(4, 301), *range(310, 1001, 10)]
    seconds = {n: bench.run([bench.nq_sat, "-n", n, "--format", "list"]).cpu for n in sizes}
    each = {n: seconds[n] / (n * n + SQUARES_WORTH_A_START) for n in sizes}
    worst = max(sizes, key=each.__getitem__)
    ratio = each[worst] / statistics.median(each.values())
    bench.report(
        "one solution, n=4 to 300 and every tenth to 1000",
        f"at most {max(seconds.values()):.1f} s; per square, the worst (n={worst}, "
        f"{seconds[worst]:.2f} s) takes {ratio:.1f} times the median",
        "no stall: none 10 times the median", ratio <= 10)


def all_solutions(bench: Bench) -> None:
    cnf = pairwise_file(bench, "-n", 13)
    peer, ours = bench.race(
        ["clasp", "-n", 0, "--configuration=crafty", "--enum-mode=bt", cnf],
        list_all(bench, "-n", 13))
    bench.expect(lines_printed(bench) == 73712, "n=13 has 73712 solutions")
    bench.report(
        "all solutions, n=13",
        f"{ours.cpu:.2f} s, {peer.cpu / ours.cpu:.1f} times as fast as clasp's best setting "
        f"({peer.cpu:.2f} s), {ours.megabytes:.0f} MB",
        "2.5 times, 32 MB", peer.cpu >= 2.5 * ours.cpu and ours.megabytes <= 32)


def without_symmetry(bench: Bench) -> None:
    problem = ("-n", "13", "--block", "0,1")
    peer, ours = bench.race(
        ["clasp", "-n", 0, pairwise_file(bench, *problem)], list_all(bench, *problem))
    found = lines_printed(bench)
    bench.run(["clasp", "-n", 0, "-q", pairwise_file(bench, *problem)], SOLVER_EXITS)
    bench.expect(f": {found}\n" in bench.output.read_text(), "clasp counts the same")
    bench.report(
        "the same with (0,1) blocked",
        f"{ours.cpu:.2f} s, {peer.cpu / ours.cpu:.1f} times as fast as `clasp -n 0` "
        f"({peer.cpu:.2f} s)",
        "0.85 times", peer.cpu >= 0.85 * ours.cpu)


def time_per_solution(bench: Bench) -> None:
    """The cross-check has a fixed budget, which would make the smallest board look slow."""
    each = []
    for n in range(11, 16):
        [usage] = bench.race(list_all(bench, "-n", n, "--no-cross-check"))
        each.append(1e6 * usage.cpu / lines_printed(bench))
    bench.report(
        "time per solution, n=11 to 15", ", ".join(f"{time:.1f}" for time in each) + " µs",
        "flat: none 1.5 times the first", max(each) <= 1.5 * each[0])


def two_threads(bench: Bench) -> None:
    one, two = bench.long_race(list_all(bench, "-n", 14), list_all(bench, "-n", 14, threads=2))
    bench.report(
        "all solutions, n=14, two threads",
        f"{two.clock:.2f} s by the clock, {one.clock / two.clock:.2f} times as fast as one",
        "1.7 times", one.clock >= 1.7 * two.clock)


def dump(bench: Bench) -> None:
    cnf = pairwise_file(bench, "-n", 200)
    peer, ours = bench.race(
        ["dd", f"if={cnf}", "bs=1M"],
        [bench.nq_sat, "encode", "-n", 200, "--encoding", "pairwise"])
    bench.report(
        f"`encode -n 200 --encoding pairwise` ({cnf.stat().st_size / 1e6:.0f} MB)",
        f"{ours.cpu:.2f} s, {ours.cpu / peer.cpu:.1f} times `dd bs=1M` ({peer.cpu:.2f} s), "
        f"{ours.megabytes:.0f} MB",
        "4 times, 16 MB", ours.cpu <= 4 * peer.cpu and ours.megabytes <= 16)


def measure(bench: Bench) -> None:
    one_solution(bench)
    no_size_stalls(bench)
    all_solutions(bench)
    without_symmetry(bench)
    time_per_solution(bench)
    two_threads(bench)
    dump(bench)
