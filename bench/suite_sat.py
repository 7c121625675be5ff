"""The sat engine and the encoder, beside picosat, clasp and dd."""

from pathlib import Path

from harness import SOLVER_EXITS, Bench, Command

CLASP_AT_ITS_BEST: Command = ["clasp", "-n", 0, "--configuration=crafty", "--enum-mode=bt"]


def pairwise_file(bench: Bench, *problem: str | int) -> Path:
    path = bench.folder / "pairwise.cnf"
    bench.run([bench.nq_sat, "encode", *problem, "--encoding", "pairwise", "-o", path])
    return path


def list_all(bench: Bench, *problem: str | int, threads: int = 1) -> Command:
    return [bench.nq_sat, *problem, "--all", "--format", "list", "--threads", threads]


def lines_printed(bench: Bench) -> int:
    return bench.output.read_bytes().count(b"\n")


def picosat_seconds(bench: Bench) -> float:
    """Measures P, the unit of the other suites, so that their figures hold on any machine."""
    [peer] = bench.race(["picosat", pairwise_file(bench, "-n", 100)])
    bench.report("P: picosat on the pairwise CNF of n=100", f"{peer.cpu:.2f} s")
    return peer.cpu


def one_formula(bench: Bench) -> None:
    unit = picosat_seconds(bench)
    [ours] = bench.race([bench.nq_sat, "-n", 1000, "--encoding", "product"])
    bench.report(
        "one solution, n=1000, as one formula",
        f"{ours.cpu:.2f} s, {ours.cpu / unit:.1f} P, {ours.megabytes:.0f} MB",
        "10 P, 450 MB", ours.cpu <= 10 * unit and ours.megabytes <= 450)


def all_solutions(bench: Bench) -> None:
    cnf = pairwise_file(bench, "-n", 13)
    peer, ours = bench.race([*CLASP_AT_ITS_BEST, cnf], list_all(bench, "-n", 13))
    bench.expect(lines_printed(bench) == 73712, "n=13 has 73712 solutions")
    bench.report(
        "all solutions, n=13",
        f"{ours.cpu:.2f} s, {peer.cpu / ours.cpu:.1f} times as fast as clasp's best setting "
        f"({peer.cpu:.2f} s), {ours.megabytes:.0f} MB",
        "2.5 times, 32 MB", peer.cpu >= 2.5 * ours.cpu and ours.megabytes <= 32)


def without_symmetry(bench: Bench) -> None:
    problem = ("-n", "13", "--block", "0,1")
    peer, ours = bench.race(
        [*CLASP_AT_ITS_BEST, pairwise_file(bench, *problem)], list_all(bench, *problem))
    found = lines_printed(bench)
    bench.run(["clasp", "-n", 0, "-q", pairwise_file(bench, *problem)], SOLVER_EXITS)
    bench.expect(f": {found}\n" in bench.output.read_text(), "clasp counts the same")
    bench.report(
        "the same with (0,1) blocked",
        f"{ours.cpu:.2f} s, {peer.cpu / ours.cpu:.1f} times as fast as clasp's best setting "
        f"({peer.cpu:.2f} s)",
        "2 times", peer.cpu >= 2 * ours.cpu)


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
    one_formula(bench)
    all_solutions(bench)
    without_symmetry(bench)
    time_per_solution(bench)
    two_threads(bench)
    dump(bench)
