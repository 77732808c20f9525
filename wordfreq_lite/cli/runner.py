"""The Unix habits that both commands share."""

from __future__ import annotations

import io
import os
import signal
import sys
import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

EXIT_INTERRUPTED = 130
_SECONDS_TO_CLEAN_UP = 2


class _Stopped(SystemExit):
    """A signal asked the command to stop. Its number is the argument."""


def run_command(program: str, work: Callable[[], object]) -> int:
    """Run `work` with UTF-8 streams, and turn a user's mistake into one line and a status."""
    for stream, errors in ((sys.stdin, "strict"), (sys.stdout, "replace"), (sys.stderr, "replace")):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors=errors)
    stops = _catch_stops()
    try:
        work()
        sys.stdout.flush()
    except BrokenPipeError:
        # Python flushes again on exit, and would report the closed pipe then.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except KeyboardInterrupt:
        return EXIT_INTERRUPTED
    except _Stopped as stopped:
        # All is cleaned up. A plain exit would wait for workers that the signal may have killed.
        signal.signal(stopped.args[0], signal.SIG_DFL)
        signal.raise_signal(stopped.args[0])
    except (OSError, ValueError, LookupError, ImportError) as error:
        print(f"{program}: {_one_line(error)}", file=sys.stderr)
        return 1
    finally:
        for number in stops:
            signal.signal(number, signal.SIG_DFL)
    return 0


def _catch_stops() -> list[int]:
    """Have a kill or a closed terminal unwind as Ctrl-C does, so that no partial file stays."""

    first_at: float | None = None

    def stop(number: int, frame: object) -> None:
        nonlocal first_at
        # `timeout` sends its signal twice, and the second must not cut the cleaning short.
        if first_at is None or time.monotonic() - first_at > _SECONDS_TO_CLEAN_UP:
            first_at = time.monotonic()
            raise _Stopped(number)

    named = (getattr(signal, name, None) for name in ("SIGTERM", "SIGHUP"))
    stops = [number for number in named if number and signal.getsignal(number) == signal.SIG_DFL]
    try:
        for number in stops:
            signal.signal(number, stop)
    except ValueError:
        # Only the main thread may.
        return []
    return stops


def _one_line(error: Exception) -> str:
    if isinstance(error, OSError) and error.filename is not None:
        return f"{error.filename}: {error.strerror}"
    message = error.args[0] if isinstance(error, KeyError) and error.args else error
    return " ".join(str(message).splitlines())
