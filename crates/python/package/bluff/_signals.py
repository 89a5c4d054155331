"""Letting a solve write its files before a signal ends the program."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def deferred_termination() -> Iterator[None]:
    """Makes SIGTERM and SIGHUP stop the block, and only then end the program.

    A signal that the program handles or ignores is left alone. Only the main thread gets signals.
    """
    received: list[int] = []

    def stop(number: int, _: object) -> None:
        received.append(number)
        if len(received) == 1:
            raise SystemExit(128 + number)

    is_main = threading.current_thread() is threading.main_thread()
    numbers = [each for each in signal.Signals if is_main and each.name in ("SIGTERM", "SIGHUP")]
    fatal = [number for number in numbers if signal.getsignal(number) is signal.SIG_DFL]
    for number in fatal:
        signal.signal(number, stop)
    try:
        yield
    finally:
        for number in fatal:
            signal.signal(number, signal.SIG_DFL)
        if received:
            signal.raise_signal(received[0])
