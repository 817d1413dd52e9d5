"""The child process survives what a notebook does to it, and leaves nothing behind."""

import errno
import multiprocessing
import os
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from perceptron import Perceptron, _child

XOR = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]
NOISE = np.random.default_rng(3).normal(size=(20_000, 20)), np.arange(20_000) % 2


def endless_fit():
    Perceptron(rule="online", epochs=10**5).fit(*NOISE)


def children():
    return [child.process.pid for child in list(_child._children)]


def is_running(pid):
    try:
        return ") Z " not in Path(f"/proc/{pid}/stat").read_text()
    except OSError:
        return False


def wait_until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def test_threads(blobs):
    X, y = blobs
    shared = Perceptron(lift="poly:2").fit(X, y)

    def work(seed):
        return Perceptron(seed=seed).fit(X, y).coef_.tolist(), shared.predict(X[seed:]).tolist()

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(work, range(40))) == list(map(work, range(40)))


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_fork(blobs):
    X, y = blobs
    model = Perceptron(lift="poly:2").fit(X, y)
    want, before = model.predict(X).tolist(), children()
    with multiprocessing.get_context("fork").Pool(3) as pool:
        results = pool.map_async(model.predict, [X] * 30)
        assert all(model.predict(X).tolist() == want for _ in range(30))
        assert all(result.tolist() == want for result in results.get(60))
    assert model.predict(X).tolist() == want
    assert children() == before


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGTERM])
def test_a_killed_child_is_replaced(blobs, how):
    X, y = blobs
    model = Perceptron(lift="poly:2").fit(X, y)
    want = model.predict(X).tolist()
    for pid in children():
        os.kill(pid, how)
    assert model.predict(X).tolist() == want


def test_idle_children_that_are_still_dying_do_not_use_up_the_second_try(blobs, monkeypatch):
    X, y = blobs
    model = Perceptron(lift="poly:2").fit(X, y)
    want = model.predict(X).tolist()
    _child._idle.extend(_child._start() for _ in range(2))
    for child in _child._idle:
        child.process.kill()
        child.process.wait()
        monkeypatch.setattr(child.process, "poll", lambda: None)
    assert model.predict(X).tolist() == want


def test_a_killed_child_loses_no_row_that_was_learnt(blobs, monkeypatch):
    X, y = blobs
    monkeypatch.setattr(_child, "_MOST_UNSAVED", 50 * _child._STEP_SIZE)
    steady, troubled = Perceptron(), Perceptron()
    for model in steady, troubled:
        for k in range(0, len(y), 2):
            model.partial_fit(X[k : k + 2], y[k : k + 2], [0, 1, 2])
            if model is troubled and k % 70 == 0:
                for child in list(_child._children):
                    child.process.kill()
    np.testing.assert_array_equal(troubled.coef_, steady.coef_)


def test_a_write_that_fails_as_on_windows_is_tried_again(blobs, monkeypatch):
    def fail(*_):
        raise OSError(errno.EINVAL, "Invalid argument")

    Perceptron().fit(*blobs)
    monkeypatch.setattr(_child._idle[-1], "_write", fail)
    assert Perceptron().fit(*blobs).score(*blobs) > 0.95


def test_a_large_array_arrives_whole():
    X, y = NOISE
    model = Perceptron(epochs=1).fit(X, y)
    np.testing.assert_allclose(
        model._fitted.ask(X, "scores", {})[1][:, 0], X @ model.coef_[0] + model.intercept_[0], atol=1e-9
    )


def test_a_job_that_kills_every_child_is_an_error():
    done = threading.Event()

    def kill():
        while not done.wait(0.2):
            for child in list(_child._children):
                child.process.kill()

    with ThreadPoolExecutor(1) as pool:
        pool.submit(kill)
        with pytest.raises(ChildProcessError):
            endless_fit()
        done.set()


def test_ctrl_c_ends_the_work_and_spares_the_model(blobs):
    X, y = blobs
    model = Perceptron(lift="poly:2").fit(X, y)
    want, worker = model.predict(X).tolist(), _child._idle[-1].process.pid
    signal.signal(signal.SIGINT, signal.default_int_handler)  # A shell's background job starts with it ignored.
    signal.siginterrupt(signal.SIGINT, False)  # So does polars, after which a signal ends no read.
    threading.Timer(0.5, signal.pthread_kill, (threading.main_thread().ident, signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        endless_fit()
    assert not is_running(worker)
    assert model.predict(X).tolist() == want


@pytest.mark.parametrize(
    "ending", ["pass", "os._exit(0)", "threading.Timer(1, os._exit, [0]).start(); test_child.endless_fit()"]
)
def test_nothing_is_left_behind(tmp_path, ending):
    script = f"""
import os, threading, test_child
test_child.Perceptron().fit(*test_child.XOR)
print(*test_child.children(), flush=True)
{ending}
"""
    env = {**os.environ, "TMPDIR": str(tmp_path), "PYTHONPATH": str(Path(__file__).parent)}
    done = subprocess.run(
        [sys.executable, "-B", "-X", "dev", "-c", script], cwd=tmp_path, env=env, capture_output=True, timeout=120
    )
    assert (done.returncode, done.stderr) == (0, b"")
    wait_until(lambda: not is_running(int(done.stdout)))
    assert not list(tmp_path.iterdir())


def test_the_child_forgets_models_that_python_has(blobs):
    for _ in range(50):
        model = Perceptron(lift="poly:2").fit(*blobs)
    model.predict(blobs[0])
    assert len(_child._idle[-1].models) < 10
