"""A build saves all of its files or none, and never over an input."""

import os
import signal
import subprocess
import sys
import time

import pytest

from build_lists import Corpus, make_lists, write_counts
from build_lists.cli import main
from build_lists.saving import save_lists

OLD = {"de": {"small": b"a", "large": b"b"}, "en": {"small": b"c", "phrases": b"d"}}
NEW = {"de": {"small": b"e", "spoken": b"f"}, "en": {"small": b"g"}}


def files_in(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_a_build_replaces_its_languages_and_no_others(tmp_path):
    save_lists({**OLD, "fr": {"small": b"z"}}, tmp_path)
    saved = save_lists(NEW, tmp_path, report=b"page")
    assert [path.name for path in saved.removed] == ["large_de.msgpack", "phrases_en.msgpack"]
    assert saved.lists["de"]["spoken"].read_bytes() == b"f"
    assert sorted(files_in(tmp_path).values()) == [b"e", b"f", b"g", b"page", b"z"]


@pytest.mark.parametrize("has_links", [True, False])
@pytest.mark.parametrize("error", [OSError("disk full"), KeyboardInterrupt()], ids=type)
@pytest.mark.parametrize("failing_step", range(6))
def test_a_failure_at_any_step_changes_nothing(
    tmp_path, monkeypatch, failing_step, error, has_links
):
    save_lists(OLD, tmp_path, report=b"old page")
    before, steps = files_in(tmp_path), []

    def failing(call):
        def step(path, *rest):
            if call is os_replace or str(path).endswith(".msgpack"):
                steps.append(path)
                if len(steps) == failing_step + 1:
                    raise error
            return call(path, *rest)

        return step

    def no_link(*arguments, **options):
        raise PermissionError

    os_replace = os.replace
    monkeypatch.setattr(os, "replace", failing(os.replace))
    monkeypatch.setattr(os, "unlink", failing(os.unlink))
    if not has_links:
        monkeypatch.setattr(os, "link", no_link)
    with pytest.raises(type(error)):
        save_lists(NEW, tmp_path, report=b"new page")
    assert files_in(tmp_path) == before


def test_a_removed_list_is_named_even_when_quiet(save, tmp_path, capsys):
    stale = save("earlier", "out/spoken_en.msgpack")
    arguments = ["make", "--quiet", "--lang=en", f"--out={stale.parent}", "--text", save("a a")]
    assert main(list(map(str, arguments))) == 0
    assert f"removed {stale}" in capsys.readouterr().err
    assert not stale.exists()


def test_an_input_is_never_the_output(save, tmp_path):
    story, folder = save("the heron", "texts/story.txt"), tmp_path / "texts"
    os.link(story, other_name := tmp_path / "linked.txt")
    for given, out in ((folder, story), (folder / "*.txt", story), (folder, other_name)):
        with pytest.raises(ValueError, match="both an input and the output"):
            write_counts(Corpus("text", given), "en", out)
    assert story.read_text() == "the heron"


def test_earlier_counts_inside_a_folder_of_texts_are_replaced(save, tmp_path):
    save("heron", "texts/story.txt")
    out = tmp_path / "texts" / "counts.tsv"
    for _ in range(2):
        write_counts(Corpus("text", out.parent), "en", out)
        assert "heron\t1" in out.read_text().splitlines()
    with pytest.raises(ValueError, match="both an input and the output"):
        write_counts(Corpus("counts", out.parent), "en", out)


def test_the_list_that_is_blended_with_is_an_input(save, tmp_path):
    corpus, out = Corpus("text", save("the cat " * 9)), tmp_path / "out"
    make_lists(corpus, "en", out)
    with pytest.raises(ValueError, match="both an input and the output"):
        make_lists(corpus, "en", out, blend=0.5, blend_with=out)


@pytest.mark.skipif(os.name == "nt", reason="Windows stops a process without a signal")
def test_a_kill_leaves_no_partial_file(tmp_path):
    program = """if True:
        import sys, time
        from wordfreq_lite.cli.runner import run_command
        from wordfreq_lite.files.atomic import atomic_write

        def work():
            with atomic_write("result"):
                time.sleep(99)

        sys.exit(run_command("command", work))
    """
    with subprocess.Popen([sys.executable, "-c", program], cwd=tmp_path) as process:
        while not os.listdir(tmp_path) and process.poll() is None:
            time.sleep(0.01)
        process.terminate()
    assert (process.returncode, os.listdir(tmp_path)) == (-signal.SIGTERM, [])


@pytest.mark.skipif(os.name == "nt", reason="Windows stops a process without a signal")
def test_a_kill_does_not_wait_for_the_workers(tmp_path):
    program = """if True:
        import signal, sys, time
        from contextlib import closing
        from functools import partial
        from build_lists.counting.workers import LocalWorkers
        from wordfreq_lite.cli.runner import run_command

        def work():
            with closing(LocalWorkers(2)) as workers:
                workers.submit(partial(time.sleep, 999), True)
                workers.submit(int, True)()
                signal.raise_signal(signal.SIGTERM)

        sys.exit(run_command("command", work))
    """
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, timeout=120)
    assert done.returncode == -signal.SIGTERM
