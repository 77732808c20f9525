"""Threads, processes, a resumed build and a cluster all give the same bytes."""

import json
import random
import subprocess
import sys
import time
from contextlib import ExitStack

import pytest

from build_lists import Corpus, Run, make_lists
from build_lists.counting import pipeline, workers
from build_lists.counting.run import Job, counting
from build_lists.counting.shards import ShardStore

WORDS = "the of and we they river morning giraffes walked slowly towards water under tall trees"


@pytest.fixture
def corpora(save, small_shards):
    chance = random.Random(0)
    posts = [" ".join(chance.choices(WORDS.split(), k=12)) for _ in range(900)]
    reddit = "".join(json.dumps({"body": chance.choice(posts)}) + "\n" for _ in range(1500))
    return [Corpus("reddit", save(reddit, "reddit")), Corpus("text", save("\n".join(posts)))]


def build(corpora, out, **how):
    made = make_lists(corpora, "en", out, Run(**how))
    return {path.name: path.read_bytes() for path in out.iterdir()}, made.summaries


def after_saving(monkeypatch, shards, action):
    save, saved = ShardStore.save, []

    def save_and_act(store, shard):
        save(store, shard)
        saved.append(shard.key)
        if len(saved) == shards:
            action()

    monkeypatch.setattr(ShardStore, "save", save_and_act)


def test_threads_and_processes(corpora, tmp_path, monkeypatch):
    expected, summaries = build(corpora, tmp_path / "one")
    assert summaries[0].shards > 10
    assert summaries[0].skipped["repeat"] > 500
    assert build(corpora, tmp_path / "threads", jobs=3)[0] == expected
    monkeypatch.setattr(pipeline, "_SHORT_JOB_BYTES", 0)
    assert build(corpora, tmp_path / "processes", jobs=2)[0] == expected


def test_an_interrupted_build_resumes(corpora, tmp_path, monkeypatch):
    def interrupt():
        raise KeyboardInterrupt

    expected, _ = build(corpora, tmp_path / "whole")
    monkeypatch.setattr("build_lists.counting.run.FIRST_SHARD_BYTES", 0)
    after_saving(monkeypatch, 7, interrupt)
    with pytest.raises(KeyboardInterrupt):
        build(corpora, tmp_path / "resumed")
    damaged = next((tmp_path / "resumed").rglob("*.shard"))
    damaged.write_bytes(damaged.read_bytes()[:-1])
    files, summaries = build(corpora, tmp_path / "resumed")
    assert (files, summaries[0].reused_shards) == (expected, 6)


def test_a_changed_input_or_option_is_recounted(corpora, tmp_path):
    def kept_and_fresh(corpora):
        files, summaries = build(corpora, tmp_path / "kept", work_dir=tmp_path / "work")
        assert files == build(corpora, tmp_path / "fresh")[0]
        return [summary.shards - summary.reused_shards for summary in summaries]

    kept_and_fresh(corpora)
    assert kept_and_fresh(corpora) == [0, 0]
    text = corpora[1].path
    text.write_bytes(text.read_bytes().replace(b"river", b"ocean", 2))
    assert kept_and_fresh(corpora) == [0, 1]
    assert kept_and_fresh([Corpus("reddit", corpora[0].path, filter_language=False)])[0] > 10


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_job_sees_the_text_that_is_counted(corpora, tmp_path, monkeypatch, jobs):
    monkeypatch.setattr(pipeline, "_SHORT_JOB_BYTES", 0)
    run, seen = Run(jobs=jobs, work_dir=tmp_path / "work"), {"reddit": [], "text": []}
    build(corpora, tmp_path / "stored", work_dir=run.work_dir)
    # Any function of two arguments that the workers can import will do.
    job = Job(
        slice, lambda corpus, language, found: seen[corpus.kind].append((found.start, found.stop))
    )
    with counting(corpora, "en", run) as session:
        for corpus, _ in session.each_source(job=job):
            words = sum(len(text.split()) for text, _ in seen[corpus.kind])
            assert words == session.summaries[-1].tokens["en"]
    assert (
        b" ".join(text for text, _ in seen["text"]).split() == corpora[1].path.read_bytes().split()
    )
    assert {language for _, language in seen["reddit"]} == {"en"}


@pytest.fixture
def cluster(tmp_path):
    """Give a function that starts Dask on this machine, and gives a client and the workers."""
    distributed = pytest.importorskip("distributed")
    contact = tmp_path / "scheduler.json"

    def start(*arguments, has_package=False):
        hide = "" if has_package else "import sys; sys.modules['build_lists'] = None; "
        command = [sys.executable, "-c", f"{hide}from dask.__main__ import main; main()"]
        command += *arguments, f"--scheduler-file={contact}", "--host=127.0.0.1"
        command += "--no-dashboard", "--dashboard-address=127.0.0.1:0"
        process = subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.DEVNULL)
        stack.enter_context(process)
        stack.callback(process.kill)
        return process

    def start_cluster(size, has_package=True):
        start("scheduler", "--port=0")
        worker = "worker", "--no-nanny", "--nthreads=1"
        nodes = [start(*worker, has_package=has_package) for _ in range(size)]
        deadline = time.monotonic() + 90
        while not contact.exists() and time.monotonic() < deadline:
            time.sleep(0.1)
        client = distributed.Client(scheduler_file=contact, set_as_default=False)
        stack.enter_context(client).wait_for_workers(size, timeout=90)
        return client, nodes

    with ExitStack() as stack:
        yield start_cluster


# Dask leaves sockets to the garbage collector.
@pytest.mark.filterwarnings("ignore::ResourceWarning")
def test_a_cluster_that_loses_one_worker_and_then_the_last(corpora, tmp_path, monkeypatch, cluster):
    expected, _ = build(corpora, tmp_path / "local")
    client, nodes = cluster(2)
    after_saving(monkeypatch, 3, nodes[0].kill)
    files, _ = build(corpora, tmp_path / "cluster", scheduler=client.scheduler.address)
    assert (files, len(client.nthreads())) == (expected, 1)
    after_saving(monkeypatch, 3, nodes[1].kill)
    monkeypatch.setattr(workers, "_SECONDS_WITHOUT_WORKERS", 2)
    monkeypatch.setattr(workers, "_SECONDS_BETWEEN_CHECKS", 1)
    with pytest.raises(ChildProcessError, match="no worker for a minute"):
        build(corpora, tmp_path / "deserted", scheduler=client.scheduler.address)


@pytest.mark.filterwarnings("ignore::ResourceWarning")
def test_a_cluster_that_lacks_the_package(corpora, tmp_path, cluster):
    client, _ = cluster(1, has_package=False)
    with pytest.raises(ImportError, match=r"lacks a package.*build_lists.*every worker"):
        build(corpora, tmp_path / "cluster", scheduler=client.scheduler.address)
