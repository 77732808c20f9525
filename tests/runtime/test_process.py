"""What the runtime does to the process around it: imports, threads, forks, files and memory."""

import os
import shutil
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import wordfreq_lite as wl
from wordfreq_lite import caches
from wordfreq_lite.lists import catalog


def test_a_listed_word_needs_no_heavy_import(python):
    loaded = python("""
        import sys
        before = set(sys.modules)
        from wordfreq_lite import zipf_frequency as zipf
        assert zipf('Giraffes', 'en') and zipf('Não', 'pt-BR') and zipf('這個', 'zh')
        print(*set(sys.modules) - before)
    """).split()
    heavy = {"regex", "re", "langcodes", "jieba", "numpy", "typing", "pathlib", "build_lists"}
    assert heavy.isdisjoint(loaded)


def test_a_plain_number_or_compound_needs_no_pattern(python):
    loaded = python("""
        import sys
        from wordfreq_lite import zipf_frequency as zipf
        assert zipf('1987', 'en') and zipf('Giraffe-proof', 'en') and zipf('Müll-Giraffe', 'de')
        print(*sys.modules)
    """).split()
    assert "regex" not in loaded


def test_lookups_write_and_print_nothing(python, tmp_path):
    empty = dict.fromkeys(("HOME", "TMPDIR", "TEMP"), str(tmp_path))
    program = """
        import sys
        sys.modules['rjieba'] = None
        from wordfreq_lite import tokenize, zipf_frequency
        assert zipf_frequency('我们喜欢猫', 'zh') and tokenize('北京', 'zh', external_wordlist=True)
    """
    assert python(program, env=os.environ | empty, cwd=tmp_path) == ""
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("lang", "extra", "word", "phrase"),
    [
        ("ja", "ja", "図書館", "図書館に行きます"),
        ("ko", "ko", "학교", "학교에 다녀왔어요"),
        ("th", "icu", "แมว", "แมวของฉันนอน"),
    ],
)
def test_without_an_extra(python, lang, extra, word, phrase):
    message = python(f"""
        import sys
        sys.modules['fugashi'] = sys.modules['icu4py'] = None
        from wordfreq_lite import zipf_frequency
        assert zipf_frequency({word!r}, {lang!r}) > 3
        try:
            zipf_frequency({phrase!r}, {lang!r})
        except ImportError as error:
            print(error)
    """)
    assert f'pip install ".[{extra}]"' in message


def test_racing_threads_open_a_list_once(monkeypatch):
    words = [*wl.top_n_list("de", 300), "sehr gut", "1984"]
    right = [wl.zipf_frequency(word, "de") for word in words]
    wl.clear_caches()
    opened, snapshot, start = [], catalog.Snapshot, threading.Barrier(16)
    monkeypatch.setattr(catalog, "Snapshot", lambda *a, **k: opened.append(a) or snapshot(*a, **k))

    def look_up(_):
        start.wait()
        return [wl.zipf_frequency(word, "de") for word in words]

    with ThreadPoolExecutor(16) as pool:
        assert list(pool.map(look_up, range(16))) == [right] * 16
    assert len(opened) == 1


@pytest.mark.parametrize("method", ["spawn", "fork"] if hasattr(os, "fork") else ["spawn"])
def test_workers_agree_with_their_parent(python, method):
    program = f"""
        import multiprocessing
        import wordfreq_lite as wl
        wl.zipf_frequency('the', 'en')
        calls = [(word, 'en') for word in wl.top_n_list('en', 4000)]
        with multiprocessing.get_context({method!r}).Pool(2) as pool:
            theirs = pool.starmap(wl.zipf_frequency, calls, 50)
        print(theirs == [wl.zipf_frequency(*call) for call in calls])
    """
    assert python(program) == "True"


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_fork_during_a_load_does_not_hang(python):
    program = """
        import os, signal, threading, warnings
        from wordfreq_lite import caches, zipf_frequency
        warnings.simplefilter('ignore', DeprecationWarning)
        loading, done = threading.Event(), threading.Event()
        slow_load = lambda: (loading.set(), done.wait())
        threading.Thread(target=caches.load_once, args=({}, 0, slow_load)).start()
        loading.wait()
        if not os.fork():
            signal.alarm(20)
            os._exit(zipf_frequency('the', 'en') < 7)
        print(os.wait()[1])
        done.set()
    """
    assert python(program) == "0"


def test_every_list_opens_with_few_handles(python):
    pytest.importorskip("resource")
    program = """
        import resource
        resource.setrlimit(resource.RLIMIT_NOFILE, (48, 48))
        import wordfreq_lite as wl
        sizes = [(c, size) for size in ('large', 'small') for c in wl.available_languages(size)]
        print(all(wl.zipf_frequency('5', *choice) for choice in sizes))
    """
    assert python(program) == "True"


def test_a_list_replaced_during_use_gives_no_mixed_answers(tmp_path, monkeypatch, write_list):
    words = wl.top_n_list("en", 500)
    right = [wl.zipf_frequency(word, "en") for word in words]
    path = shutil.copy(wl.available_languages()["en"], tmp_path)
    other = write_list(dict.fromkeys(words, 1), "other")
    monkeypatch.setenv("WORDFREQ_LITE_DATA", str(tmp_path))
    try:
        wl.clear_caches()
        wl.zipf_frequency("the", "en")
        os.replace(other, path)
        assert [wl.zipf_frequency(word, "en") for word in words] == right
        wl.clear_caches()
        assert wl.zipf_frequency("the", "en") == 1
    finally:
        wl.clear_caches()


def test_memos_stay_within_their_budget(monkeypatch):
    monkeypatch.setattr(caches, "MEMO_BUDGET", 100)
    wl.clear_caches()
    memo = caches.Memo(str.upper)
    assert [memo[f"w{n}"] for n in range(1000)] == [f"W{n}" for n in range(1000)]
    assert 0 < len(memo) <= 101
    assert memo["w" * 5000] == "W" * 5000
    assert "w" * 5000 not in memo
    monkeypatch.undo()
    wl.clear_caches()
    assert not memo
