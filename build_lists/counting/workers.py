"""Where tasks run: on this machine's cores, or on a Dask cluster."""

import math
import multiprocessing
import os
import pickle
import signal
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import (
    BrokenExecutor,
    CancelledError,
    Executor,
    ProcessPoolExecutor,
    ThreadPoolExecutor,
)
from functools import partial
from typing import Any

from wordfreq_lite.extras import require

Task = Callable[[], Any]
#: Waits for a task, and gives its result.
Pending = Callable[[], Any]

_CLUSTER_WAIT_SECONDS = 30
# Time for a batch system to replace the workers that it stopped.
_SECONDS_WITHOUT_WORKERS = 60
# Long enough to fetch a result over a slow network.
_SECONDS_BETWEEN_CHECKS = 15
_PROCESS_DIED = (
    "a worker process died. If memory ran out, use fewer jobs. In a script, call the "
    'builder under `if __name__ == "__main__":`'
)


def available_cores() -> int:
    return os.process_cpu_count() or 1


class LocalWorkers:
    """Threads, until there is enough work to pay for starting processes."""

    def __init__(self, jobs: int) -> None:
        self._jobs = jobs
        self._threads = ThreadPoolExecutor(jobs)
        self._processes: ProcessPoolExecutor | None = None

    def slots(self) -> int:
        return self._jobs

    def submit(self, task: Task, is_long_job: bool) -> Pending:
        if is_long_job and self._jobs > 1 and not self._processes:
            context = multiprocessing.get_context("spawn")
            # Windows can wait on no more than 61.
            jobs = min(self._jobs, 61) if os.name == "nt" else self._jobs
            self._processes = ProcessPoolExecutor(jobs, context, _serve_parent)
        executor: Executor = self._processes or self._threads
        guarded = partial(_guarded, errors=(BrokenExecutor,), failure=_PROCESS_DIED)
        return partial(guarded, guarded(partial(executor.submit, task)).result)

    def close(self) -> None:
        # A signal to the whole group may kill a worker while it sends a result, and the pool
        # would wait for the rest of that for ever.
        is_stopping = isinstance(sys.exception(), SystemExit)
        for executor in filter(None, (self._threads, self._processes)):
            executor.shutdown(wait=not is_stopping, cancel_futures=True)


def _serve_parent() -> None:
    """Leave Ctrl-C to the parent, and do not outlive it if it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # Importing numpy would start a thread for every core in every worker, and none is used.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


class ClusterWorkers:
    """Each task carries its input, so workers need no shared disk and any of them may die."""

    def __init__(self, address: str) -> None:
        self._dask = require("distributed", "dask")
        self._address = address
        try:
            self._client = self._dask.Client(
                address, timeout=_CLUSTER_WAIT_SECONDS, set_as_default=False
            )
        except OSError:
            raise ConnectionError(f"no Dask scheduler answers at {address}") from None
        try:
            self._client.wait_for_workers(1, timeout=_CLUSTER_WAIT_SECONDS)
        except TimeoutError:
            self.close()
            raise ConnectionError(f"no workers; start some with: dask worker {address}") from None

    def slots(self) -> int:
        return max(1, int(sum(self._guarded(self._client.nthreads).values())))

    def submit(self, task: Task, is_long_job: bool) -> Pending:
        # Dask sends a local function by value. So the scheduler needs none of our code, and a
        # worker that lacks it fails this task, where it would fail to take the task at all.
        def run(pickled: bytes) -> Any:
            return pickle.loads(pickled)()

        def start() -> Any:
            # Dask's advice is to scatter large inputs, but those are lost with their worker.
            quiet = {"distributed.admin.large-graph-warning-threshold": "1GB"}
            key = f"shard-{os.urandom(12).hex()}"
            with require("dask", "dask").config.set(quiet):
                return self._client.submit(run, pickle.dumps(task), key=key)

        return partial(self._result, self._guarded(start))

    def _result(self, future: Any) -> Any:
        def fetch() -> list[Any]:
            """Even a finished task may have to run again, if its worker dies before this."""
            try:
                return [future.result(timeout=_SECONDS_BETWEEN_CHECKS)]
            except TimeoutError:
                if future.status == "error":
                    raise
                return []

        deserted_at = math.inf
        try:
            while not (fetched := self._guarded(fetch)):
                is_staffed, now = self._guarded(self._client.nthreads), time.monotonic()
                deserted_at = math.inf if is_staffed else min(deserted_at, now)
                if now - deserted_at >= _SECONDS_WITHOUT_WORKERS - _SECONDS_BETWEEN_CHECKS:
                    raise ChildProcessError(
                        f"the cluster at {self._address} has had no worker for a minute. "
                        "Start some, and run the build again to resume it"
                    )
            return fetched[0]
        except ImportError as error:
            raise ImportError(
                f"a worker of the cluster at {self._address} lacks a package ({error}). Install "
                "this version of wordfreq-lite, with the same extras, on every worker's node"
            ) from error

    def _guarded(self, call: Task) -> Any:
        errors = (
            OSError,
            CancelledError,
            self._dask.KilledWorker,
            self._dask.client.ClosedClientError,
        )
        return _guarded(call, errors, f"the cluster at {self._address} failed")

    def close(self) -> None:
        self._client.close()


Workers = LocalWorkers | ClusterWorkers


def _guarded(call: Task, errors: tuple[type[BaseException], ...], failure: str) -> Any:
    try:
        return call()
    except errors as error:
        message = f"{failure}. Run the build again to resume it ({type(error).__name__})"
        raise ChildProcessError(message) from error


def in_order[Item](
    started: Iterable[tuple[Item, Pending | None]], workers: Workers
) -> Iterator[tuple[Item, Any]]:
    """Give results in order, with only enough tasks under way to keep the workers busy."""
    waiting: deque[tuple[Item, Pending | None]] = deque()
    for entry in started:
        waiting.append(entry)
        room = 2 * workers.slots()
        while len(waiting) > room or (waiting and waiting[0][1] is None):
            item, pending = waiting.popleft()
            yield item, pending and pending()
    while waiting:
        item, pending = waiting.popleft()
        yield item, pending and pending()
