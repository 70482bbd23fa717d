import os
import signal
import subprocess
import sys
import time
from functools import partial

import psutil
import pytest

from wuglab.errors import WuglabError
from wuglab.execution import Pool


def test_results_come_in_order_from_other_processes_on_one_thread_and_no_worker_remains():
    with Pool(2) as pool:
        assert pool.run([partial(pow, n, 2) for n in range(9)], "") == [n * n for n in range(9)]
        assert pool.run([partial(os.getenv, "OMP_NUM_THREADS")], "") == ["1"]
        workers = set(pool.run([partial(os.getpid)] * 6, ""))
        outcomes = dict(pool.finished([partial(int, "x"), partial(int, "7")], ""))
    assert isinstance(outcomes[0], ValueError)
    assert outcomes[1] == 7
    assert not any(psutil.pid_exists(pid) for pid in workers)


def test_map_reads_only_a_few_items_ahead():
    items = iter(range(1000))
    with Pool(2) as pool:
        assert next(pool.map(abs, items)) < 3
    assert next(items) <= 4


def test_the_dearest_calls_start_first():
    with Pool(tasks=1) as pool:
        order = [index for index, _ in pool.finished([partial(int)] * 3, "", costs=[1, 9, 5])]
    assert order == [1, 2, 0]


def test_a_call_that_kills_its_worker_fails_alone():
    calls = [partial(abs, -1), partial(os._exit, 1), *(partial(abs, -n) for n in range(2, 6))]
    with Pool(2) as pool:
        outcomes = dict(pool.finished(calls, ""))
    assert isinstance(outcomes.pop(1), WuglabError)
    assert outcomes == {0: 1, 2: 2, 3: 3, 4: 4, 5: 5}


# It has no __main__ guard, and its function lives in __main__, as in a notebook.
SCRIPT = """
import os, pathlib, sys, time
from functools import partial
import polars as pl
from wuglab.execution import Pool

folder = pathlib.Path(sys.argv[1])

def fit(n):
    import polars as pl
    with (folder / f"started-{n}").open("a") as note:
        print(os.getpid(), file=note)
    while n >= 2 and not (folder / "go").exists():
        time.sleep(0.05)
    return pl.DataFrame({"n": [n]})

with Pool(2) as pool:
    print(pl.concat(pool.run([partial(fit, n) for n in range(5)], "", folder / "fits"))["n"].to_list())
"""


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def is_running(pid):
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@pytest.mark.skipif(os.name != "posix", reason="sends POSIX signals")
@pytest.mark.parametrize("ending", ["Ctrl-C", "kill"])
def test_an_interrupted_run_leaves_no_worker_and_goes_on_where_it_stopped(tmp_path, ending):
    script = tmp_path / "script.py"
    script.write_text("import signal; signal.signal(signal.SIGINT, signal.default_int_handler)" + SCRIPT)
    command = [sys.executable, script, tmp_path]
    blocked = [tmp_path / "started-2", tmp_path / "started-3"]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL, start_new_session=True) as run:
        try:
            wait_until(lambda: all(note.exists() and note.read_text() for note in blocked))
            wait_until(lambda: len(list(tmp_path.glob("fits/*.parquet"))) == 2)
            if ending == "Ctrl-C":
                os.killpg(run.pid, signal.SIGINT)  # A terminal signals the whole group.
                run.wait(60)
        finally:
            run.kill()
    wait_until(lambda: not any(is_running(int(note.read_text())) for note in blocked))

    (tmp_path / "go").touch()
    assert subprocess.check_output(command, text=True).strip() == "[0, 1, 2, 3, 4]"
    starts = [len((tmp_path / f"started-{n}").read_text().split()) for n in range(5)]
    assert starts == [1, 1, 2, 2, 1]
