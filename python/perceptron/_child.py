"""Keeps the perceptron command running as a child process, and passes it requests. internal/python has the format."""

import atexit
import contextlib
import ctypes
import errno
import io
import itertools
import json
import os
import struct
import subprocess
import sys
import threading
import warnings
import weakref
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

Fields = dict[str, Any]
Array = NDArray[Any]

_PROGRAM = Path(__file__).absolute().with_name("bin") / ("perceptron.exe" if sys.platform == "win32" else "perceptron")
_LENGTH = struct.Struct("<Q")
_WORTH_LENDING = 1 << 17  # bytes
_MOST_UNSAVED = 32 << 20  # bytes of rows, after which they are dropped for the file of their learner
_STEP_SIZE = 4 << 10  # what a request costs beside its rows, to keep and to repeat
_encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), check_circular=False).encode


class Notice(UserWarning):
    """Tells of something that may make a result wrong, such as rows that are unlike the training data."""


class Model:
    """A model that never changes, and that any child can be given. A child keeps it while this object lives.

    It is a file, or else an earlier model and the request by which a child learnt more rows.
    """

    _keys = itertools.count(1)

    def __init__(self, file: bytes = b"", is_learner: bool = False) -> None:
        self.file, self.is_learner = file, is_learner
        self.origin: tuple[Model, Fields, list[Array]] | None = None
        self.unsaved = 0  # about how many bytes the requests since the last file hold
        self.key = next(self._keys)
        self.cache: Fields = {}

    def __reduce__(self) -> tuple[type, tuple[Any, ...]]:
        self._fetch_file()
        return Model, (self.file, self.is_learner)

    def learn(self, request: Fields, arrays: list[Array]) -> tuple["Model", Fields]:
        """Returns the model after some more rows, and the reply. The rows are kept until a file holds them."""
        made = Model(is_learner=True)
        reply, _ = call(request, arrays, self, made)
        made.unsaved = self.unsaved + _STEP_SIZE + sum(array.nbytes for array in arrays) + len(_encode(request))
        made.origin = self, request, [array.copy() for array in arrays] if made.unsaved < _MOST_UNSAVED else arrays
        if made.unsaved >= _MOST_UNSAVED:
            made._fetch_file()
        return made, reply

    def _fetch_file(self) -> None:
        if self.origin is not None:
            _, (file,) = call({"call": "learner"}, model=self)
            self.file, self.origin, self.unsaved = file.tobytes(), None, 0


@cache
def _libc() -> ctypes.CDLL:
    return ctypes.CDLL(None)


class _Child:
    def __init__(self) -> None:
        # In a group of its own, the child does not get the Ctrl-C that is meant for Python.
        self.process = subprocess.Popen(
            [_PROGRAM, "python"],
            bufsize=2 * _WORTH_LENDING,  # A small request then wakes the child only once.
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        self.requests = cast(io.BufferedWriter, self.process.stdin)
        self.replies = cast(io.BufferedReader, self.process.stdout)
        self.models: set[int] = set()
        self.unwanted: list[int] = []

    def ask(
        self, request: Fields, arrays: Sequence[Array], model: Model | None, made: Model | None
    ) -> tuple[Fields, list[Array]]:
        """Gives the child the model if it lacks that, and then the request."""
        steps = [(request, arrays, model, made)]
        while model is not None and model.key not in self.models:
            if (origin := model.origin) is None:
                opening = {"call": "open", "is_learner": model.is_learner}
                steps.append((opening, [np.frombuffer(model.file, np.uint8)], None, model))
            else:
                steps.append((origin[1], origin[2], origin[0], model))
            model = steps[-1][2]
        for step in reversed(steps):
            reply, results = self._exchange(*step)
            if "error" in reply:
                break
        return reply, results

    def _exchange(
        self, request: Fields, arrays: Sequence[Array], model: Model | None, made: Model | None
    ) -> tuple[Fields, list[Array]]:
        forget = [self.unwanted.pop() for _ in range(len(self.unwanted))]
        self.models.difference_update(forget)
        self._write({**request, "forget": forget, "model": model and model.key, "made": made and made.key}, arrays)
        reply, results = self._read()
        if model is not None and request["call"] == "learn":  # The child's learner has moved on.
            self.models.discard(model.key)
        if made is not None and "error" not in reply:
            self.models.add(made.key)
            weakref.finalize(made, self.unwanted.append, made.key)
        return reply, results

    def _write(self, request: Fields, arrays: Sequence[Array]) -> None:
        head = _encode({**request, "sizes": [array.nbytes for array in arrays]}).encode(errors="replace")
        self.requests.write(_LENGTH.pack(len(head)) + head)
        for array in arrays:
            data = array.reshape(-1).view(np.uint8)
            self.requests.write(data[self._lend(data) :].data)
        self.requests.flush()

    def _lend(self, data: Array) -> int:
        """Lets the pipe refer to the pages of a large array, which saves a copy. Returns how many bytes it took."""
        lent = 0
        while sys.platform == "linux" and data.size - lent > _WORTH_LENDING:
            self.requests.flush()
            rest = (ctypes.c_size_t * 2)(data.ctypes.data + lent, data.size - lent)  # a struct iovec
            taken = _libc().vmsplice(self.requests.fileno(), rest, ctypes.c_size_t(1), 0)
            if taken <= 0:
                break
            lent += taken
        return lent

    def _read(self) -> tuple[Fields, list[Array]]:
        length = 0
        while length == 0:  # The child sends empty frames while it works.
            (length,) = _LENGTH.unpack(self._bytes(_LENGTH.size).data)
        reply = json.loads(self._bytes(length).tobytes())
        return reply, [self._bytes(size) for size in reply["sizes"]]

    def _bytes(self, size: int) -> Array:
        data = np.empty(size, np.uint8)
        if self.replies.readinto(data.data) != size:
            raise BrokenPipeError
        return data

    def close_pipes(self) -> None:
        """Drops whatever is half written."""
        self.requests.raw.close()
        self.replies.raw.close()

    def end(self) -> None:
        self.process.kill()
        self.process.wait()
        self.close_pipes()
        _children.discard(self)


_children: set[_Child] = set()
_idle: list[_Child] = []  # Each thread takes a child for the length of a call, so that threads run side by side.
_starting = threading.RLock()


def _take() -> _Child:
    with contextlib.suppress(IndexError):
        while (child := _idle.pop()).process.poll() is not None:
            child.end()
        return child
    return _start()


def _start() -> _Child:
    with _starting:
        child = _Child()
        _children.add(child)
    return child


def call(
    request: Fields, arrays: Sequence[Array] = (), model: Model | None = None, made: Model | None = None
) -> tuple[Fields, list[Array]]:
    """Returns the reply to a request, and its arrays as bytes. The child keeps the model that it makes as `made`.

    No request changes a Model, so one whose child is killed can be sent again to a new child.
    """
    for last_try in False, True:
        child = _start() if last_try else _take()  # What killed one child may be killing the idle ones.
        try:
            reply, results = child.ask(request, arrays, model, made)
        except BaseException as failure:
            child.end()
            if not _is_broken_pipe(failure):
                raise
            if last_try:
                raise ChildProcessError(child.process.returncode, str(_PROGRAM)) from None
        else:
            _idle.append(child)
            break
    for notice in reply.get("warnings", ()):
        warnings.warn(notice, Notice, stacklevel=_callers_level())
    if "error" in reply:
        raise {"memory": MemoryError, "file": OSError}.get(reply.get("kind", ""), ValueError)(reply["error"])
    return reply, results


def _is_broken_pipe(failure: BaseException) -> bool:
    """On Windows a write to a dead child fails with EINVAL."""
    return isinstance(failure, BrokenPipeError) or isinstance(failure, OSError) and failure.errno == errno.EINVAL


def say(message: str, **arguments: object) -> str:
    """Returns a message of the catalogue in the user's language."""
    reply, _ = call(
        {"call": "say", "message": message, "arguments": [str(part) for pair in arguments.items() for part in pair]}
    )
    return str(reply["text"])


def _callers_level() -> int:
    level, frame = 1, sys._getframe(1)
    while frame.f_globals.get("__package__") == __package__ and frame.f_back is not None:
        level, frame = level + 1, frame.f_back
    return level


@atexit.register
def _end_all() -> None:
    _idle.clear()
    for child in list(_children):
        child.end()


def _disown_all() -> None:
    """Leaves the children to the process that started them. A fork starts its own."""
    for child in _children:
        child.close_pipes()
        child.process.returncode = 0
    _children.clear()
    _idle.clear()
    global _starting
    _starting = threading.RLock()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=lambda: _starting.acquire(), after_in_parent=lambda: _starting.release(), after_in_child=_disown_all
    )
