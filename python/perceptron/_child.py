"""Keeps the perceptron command running as a child process, and passes it requests. internal/wire has the format."""

import atexit
import contextlib
import ctypes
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
_encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), check_circular=False).encode


class Notice(UserWarning):
    """Tells what was assumed, changed or passed over."""


class Model:
    """The bytes of a model file. Each child reads them once, and keeps the model for as long as this object lives."""

    _keys = itertools.count(1)

    def __init__(self, file: bytes = b"") -> None:
        self.file = file
        self.key = next(self._keys)
        self.cache: Fields = {}

    def __reduce__(self) -> tuple[type, tuple[bytes]]:
        return Model, (self.file,)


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
        forget = [self.unwanted.pop() for _ in range(len(self.unwanted))]
        self.models.difference_update(forget)
        request = {**request, "forget": forget}
        if model is not None:
            request["model"] = model.key
            if model.key not in self.models:
                request["model_file"], arrays = len(arrays), [*arrays, np.frombuffer(model.file, np.uint8)]
        if made is not None:
            request["made"] = made.key
        self._write(request, arrays)
        reply, results = self._read()
        for held in model, made:
            if held is not None and held.key not in self.models and "error" not in reply:
                self.models.add(held.key)
                weakref.finalize(held, self.unwanted.append, held.key)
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

    A request changes nothing, so one whose child is killed can be sent again to a new child.
    """
    for last_try in False, True:
        child = _start() if last_try else _take()  # What killed one child may be killing the idle ones.
        try:
            reply, results = child.ask(request, arrays, model, made)
        except BaseException as failure:
            child.end()
            if not isinstance(failure, BrokenPipeError):
                raise
            if last_try:
                raise ChildProcessError(child.process.returncode, str(_PROGRAM)) from None
        else:
            _idle.append(child)
            break
    for notice in reply.get("notices", ()):
        warnings.warn(notice, Notice, stacklevel=_callers_level())
    if "error" in reply:
        raise {"memory": MemoryError, "file": OSError}.get(reply.get("kind", ""), ValueError)(reply["error"])
    return reply, results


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
