"""Time the Python package against the same calls in C++, on synthetic palms. See ./run bench-python."""

import ctypes
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import thenar

Work = Callable[[], float]
ROUNDS = 21


def race(first: Work, second: Work) -> tuple[float, float]:
    """Give the first's median seconds, and the median of the second's over the first's, taking turns."""
    rounds = []
    for _ in range(ROUNDS):
        start, first_score, middle = time.perf_counter(), first(), time.perf_counter()
        second_score, end = second(), time.perf_counter()
        assert first_score == second_score
        rounds.append((middle - start, (end - middle) / (middle - start)))
    return statistics.median(each[0] for each in rounds), statistics.median(each[1] for each in rounds)


def repeated(times: int, call: Work) -> Work:
    def work() -> float:
        for _ in range(times - 1):
            call()
        return call()

    return work


def overhead(name: str, in_cpp: Work, in_python: Work, calls: int, target: float) -> None:
    seconds, ratio = race(in_cpp, repeated(calls, in_python))
    verdict = "met" if ratio <= target else "MISSED"
    print(f"{name:<38} C++ {1e3 * seconds / calls:8.3f} ms, Python {ratio:.3f}x; target {target}x: {verdict}")


def speed_up(name: str, alone: Work, together: Work) -> None:
    gain = 1 / race(alone, together)[1]
    print(f"{name:<38} two threads {gain:.2f}x one; target 1.7x: {'met' if gain >= 1.7 else 'MISSED'}")


def main(folder: str) -> None:
    floor = ctypes.CDLL(sys.argv[1])
    for name in ("compare_files", "compare_templates", "probe", "score_matrix"):
        getattr(floor, f"floor_{name}").restype = ctypes.c_double
    thenar.synth(folder, hands=20, captures=4)
    files = sorted(Path(folder).glob("*-palm.jpg"))
    templates = [thenar.encode(palm=file) for file in files]
    for file in files:
        floor.floor_load(bytes(file))

    def from_files() -> float:
        return thenar.compare(palm=(files[0], files[1])).score

    def from_templates() -> float:
        return thenar.compare(palm=(templates[0], templates[1])).score

    def with_probe() -> float:
        probe, reference = thenar.Probe(templates[1]), templates[0]
        for _ in range(999):
            probe.score(reference)
        return probe.score(reference)

    def matrix() -> float:
        return float(thenar.score_matrix(templates)[0, 1])

    def matrix_alone() -> float:
        with thenar.thread_limit(1):
            return matrix()

    # Python reads the two files at once, which would hide its cost.
    with thenar.thread_limit(1):
        pair = bytes(files[0]), bytes(files[1])
        overhead("compare, two files", lambda: floor.floor_compare_files(10, *pair), from_files, 10, 1.1)
        overhead("compare, two templates", lambda: floor.floor_compare_templates(50), from_templates, 50, 1.1)
        overhead("Probe.score, 1,000 times", lambda: floor.floor_probe(1000), with_probe, 1, 1.1)
        with ThreadPoolExecutor(2) as pool:
            for name, call, calls in (("files", from_files, 10), ("templates", from_templates, 50)):
                half = repeated(calls, call)
                speed_up(
                    f"compare, two {name}, Python threads",
                    repeated(2, half),
                    lambda half=half: max(pool.map(lambda work: work(), [half, half])),  # type: ignore[misc]
                )
    with thenar.thread_limit(2):
        overhead("score_matrix, 80 x 80", floor.floor_score_matrix, matrix, 1, 1.05)
        speed_up("score_matrix, 80 x 80", matrix_alone, matrix)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(scratch)
