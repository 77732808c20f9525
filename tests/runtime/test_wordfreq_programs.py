import pytest

from wordfreq_lite import simple_tokenize, tokens
from wordfreq_lite.chinese import simplify_chinese


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("L'eau c'est qu'il", "l eau c est qu il"),
        ("don't aujourd'hui", "don't aujourd'hui"),
        ("Straße της C++", "strasse τησ c"),
    ],
)
def test_simple_tokenize_gives_the_words_of_stored_uris(text, words):
    assert simple_tokenize(text) == words.split()


def test_the_public_patterns_match_text_as_it_is_written():
    text = "L'eau isn’t 3.5 Grüße... 😀"
    assert tokens.TOKEN_RE.findall(text) == ["L'", "eau", "isn’t", "3.5", "Grüße", "😀"]
    assert tokens.TOKEN_RE_WITH_PUNCTUATION.findall(text)[-3:] == ["Grüße", "...", "😀"]
    assert not hasattr(tokens, "WORD_RE")


def test_simplify_chinese():
    assert simplify_chinese("學習 DNA") == "学习 dna"


def test_one_line_redirects_another_package(python, tmp_path):
    (tmp_path / "scorer.py").write_text(
        "import wordfreq.numbers\n"
        "from wordfreq import zipf_frequency\n"
        "from wordfreq.chinese import simplify_chinese\n"
        "from wordfreq.language_info import get_language_info\n"
        "from wordfreq.preprocess import preprocess_text\n"
        "from wordfreq.tokens import TOKEN_RE, tokenize\n"
    )
    program = """
        import wordfreq_lite.as_wordfreq
        import scorer

        assert scorer.wordfreq is wordfreq_lite
        assert scorer.zipf_frequency is wordfreq_lite.zipf_frequency
        assert scorer.preprocess_text is wordfreq_lite.preprocess.preprocess_text
        print(scorer.TOKEN_RE.findall("Two cats"), scorer.tokenize("Two cats", "en"))
    """
    assert python(program, cwd=tmp_path) == "['Two', 'cats'] ['two', 'cats']"


def test_the_line_is_refused_when_it_comes_too_late(python, tmp_path):
    (tmp_path / "wordfreq.py").touch()
    program = """
        import wordfreq
        try:
            import wordfreq_lite.as_wordfreq
        except ImportError as error:
            print(error)
    """
    assert "wordfreq is loaded already" in python(program, cwd=tmp_path)
