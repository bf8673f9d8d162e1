import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import thenar

Hands = list[list[Path]]


def lets_others_run(call: Callable[[], object]) -> bool:
    """With switching all but off, another thread can see this one inside `call` only if that lets go."""
    inside = False
    seen = threading.Event()
    done = threading.Event()

    def watch() -> None:
        while not done.wait(0.0001):
            if inside:
                seen.set()

    usual = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    watcher = threading.Thread(target=watch)
    try:
        watcher.start()
        inside = True
        for _ in range(2000):
            if not seen.is_set():
                call()
        inside = False
    finally:
        done.set()
        watcher.join()
        sys.setswitchinterval(usual)
    return seen.is_set()


def test_calls_release_the_gil(template: thenar.Template, palms: Hands) -> None:
    file = str(palms[0][0])
    gallery = thenar.Gallery(create=True)
    gallery.enroll("a", palm=template)
    assert not lets_others_run(lambda: sum(range(1000)))
    assert lets_others_run(lambda: thenar.compare(palm=(template, template)))
    assert lets_others_run(lambda: thenar.encode(palm=file))
    assert lets_others_run(lambda: thenar.score_matrix([template]))
    assert lets_others_run(lambda: gallery.identify(palm=template))


def test_threads_and_their_limit_change_no_result(palms: Hands) -> None:
    files = palms[0] + palms[1]
    with thenar.thread_limit(1):
        alone = thenar.encode_all(palm=files)
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda file: thenar.encode(palm=file), files)) == alone
    with pytest.raises(thenar.InvalidArgumentError), thenar.thread_limit(0):
        pass


def test_ctrl_c_stops_long_work() -> None:
    # Finishing would take minutes.
    def press_once_begun() -> None:
        while not list(Path().glob("hands/*.jpg")):
            pass
        signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGINT)

    usual = signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job starts without it.
    threading.Thread(target=press_once_begun, daemon=True).start()
    with pytest.raises(KeyboardInterrupt):
        thenar.synth("hands", hands=1000, captures=10)
    signal.signal(signal.SIGINT, usual)
    assert not Path("hands/manifest.csv").exists()


def test_progress_comes_on_the_callers_thread_and_can_stop_the_work(template: thenar.Template) -> None:
    reports = []
    thenar.score_matrix(
        [template] * 3, progress=lambda *report: reports.append((threading.get_ident(), *report))
    )
    assert reports[-1] == (threading.get_ident(), "comparing", 9, 9)

    def stop(stage: str, done: int, total: int) -> None:
        raise StopIteration(done < total)

    with pytest.raises(StopIteration, match="True"):
        thenar.score_matrix([template] * 5000, progress=stop)
