"""One timed piece of work for speed.py, in a process of its own. It prints its result.

python workloads.py MODULE WORKLOAD LANGUAGE [FILE]
"""

import importlib
import sys
from collections.abc import Callable
from time import process_time
from types import ModuleType

WARM_UP = "warm-up, 暖身 あたためる"


def timed(work: Callable[[], object]) -> float:
    start = process_time()
    work()
    return process_time() - start


def look_up_each(library: ModuleType, lang: str, words: list[str]) -> float:
    zipf_frequency = library.zipf_frequency
    return timed(lambda: [zipf_frequency(word, lang) for word in words])


def second_pass(library: ModuleType, lang: str, text: str) -> float:
    words = text.split()
    look_up_each(library, lang, words)
    return look_up_each(library, lang, words)


def distinct_words(library: ModuleType, lang: str, text: str) -> float:
    """Reading the list is timed for both libraries, as ours cannot be read beforehand."""
    return look_up_each(library, lang, text.split())


def batch(library: ModuleType, lang: str, text: str) -> float:
    """A first pass, as a user's one call is, with the list's opening."""
    words = text.split()
    if hasattr(library, "zipf_frequencies"):
        return timed(lambda: library.zipf_frequencies(words, lang))
    return look_up_each(library, lang, words)


def batch_again(library: ModuleType, lang: str, text: str) -> float:
    batch(library, lang, text)
    return batch(library, lang, text)


def by_line(library: ModuleType, lang: str, text: str) -> float:
    lines, tokenize = text.splitlines(), library.tokenize
    tokenize(WARM_UP, lang)
    return timed(lambda: sum(len(tokenize(line, lang)) for line in lines))


def whole(library: ModuleType, lang: str, text: str) -> float:
    library.tokenize(WARM_UP, lang)
    return timed(lambda: library.tokenize(text, lang))


def by_line_with_jieba(library: ModuleType, lang: str, text: str) -> float:
    sys.modules["rjieba"] = None
    return by_line(library, lang, text)


def resident_mib() -> float:
    import psutil

    return psutil.Process().memory_info().rss / 2**20


def memory_one_word_each(library: ModuleType, langs: str, text: str) -> float:
    for lang in langs.split(","):
        library.zipf_frequency("the", lang)
    return resident_mib()


def memory_every_word(library: ModuleType, lang: str, text: str) -> float:
    for word in library.iter_wordlist(lang):
        library.zipf_frequency(word, lang)
    return resident_mib()


if __name__ == "__main__":
    module, workload, language, *paths = sys.argv[1:]
    contents = ""
    for path in paths:
        with open(path, encoding="utf-8") as file:
            contents = file.read()
    print(globals()[workload](importlib.import_module(module), language, contents))
