import pytest

import wordfreq_lite
from wordfreq_lite.lists.packed import write_packed
from wordfreq_lite.tokens import tokenizer_for

# Usual spellings by Zipf value.
WORDS = {
    "en": {
        7.7: "the",
        7.3: "a I",
        6.5: "is in we it's",
        6.0: "about don't don",
        5.7: "house water",
        5.2: "David London https 1000 😀 привет NASA",
        5.0: "cat dog saw",
        4.5: "apple anger table lemon rose well-being well being null",
        4.48: "grape chair stone Paris Sarah",
        4.3: "plant cloud",
        3.5: "chemist na café true",
        2.0: "axolotl quark dont catttt",
        1.5: "chemist's",
    },
    "de": {7.4: "die ist", 5.4: "Haus klein Hand groß kalt", 5.3: "Straße Berlin", 3.5: "Bär"},
    "tr": {7.0: "bir ve", 5.0: "İstanbul kır kir ılık iş", 4.0: "ışık"},
    "zh": {7.5: "的 我", 6.0: "学习 喜欢 中文", 3.5: "蝌蚪"},
    "he": {7.0: "של", 5.0: "שלום עולם"},
    "cs": {5.0: "vlk v pes www"},
}
# Ranks beyond the first bands need many commoner words.
FILLER = [(f"filler{number}", 600, f"filler{number}") for number in range(6000)]


@pytest.fixture(scope="session")
def lists(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lists")
    for language, words in WORDS.items():
        key = tokenizer_for(language).key
        entries = [
            (key(word), round(900 - 100 * zipf), word)
            for zipf, row in words.items()
            for word in row.split()
        ] + (FILLER if language == "en" else [])
        details = {"licence": "CC BY-SA 4.0", "credit": 'Counted, "by" us', "edition": "1"}
        sizes = {"small": 600, "large": 800} if language in ("en", "zh") else {"small": 600}
        for size, last_bin in sizes.items():
            write_packed(
                folder / f"{size}_{language}.msgpack",
                [entry for entry in entries if entry[1] <= last_bin],
                {"000": 300, "0000": 300},
                language=language,
                floor=10 ** (-last_bin / 100),
                sources=["a test"],
                **details,
            )
    (folder / "NOTICE.md").write_text("Credits")
    return folder


@pytest.fixture(scope="module", autouse=True)
def _own_lists(lists):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("WORDFREQ_LITE_DATA", str(lists))
        wordfreq_lite.clear_caches()
        yield
    wordfreq_lite.clear_caches()
