from hypothesis import given, settings
from hypothesis import strategies as st

from wordfreq_lite import tokenize
from wordfreq_lite.preprocess import preprocess_text
from wordfreq_lite.tokens import Tokenizer, tokenizer_for
from wordfreq_lite.tokens.alphabet import Alphabet

_SPACED = "en fr it tr az ro sh ru el he fa hi si vi haw hy mk mt ckb ga ha la lb ml mr sd uz yo"
SPACED = st.sampled_from(_SPACED.split())
SEGMENTED = st.sampled_from(["zh", "ja", "ko", "th", "km", "lo", "my"])
AWKWARD = [
    *"aAlLdIİıßsSeéh@19_ .,:;'’`´\"-·#$",
    *"\t\n\x00\xad\u200b\u200c\u200d\ufe0f\u0301\u0327\u0307\u20e3",
    *"яЉσΣשג׳״يکَकि्ශ්ﬁｈ²½™ǰŉ漢語かカーｶﾞ한ㅋกำ้ក😀🏽🇩🏴\U000e0067\ud800",
    *("oà", "OÀ", "uý", "è", "СÈ", "qu", ". ", ", "),
    *"+/&–ςẞեւվևԵهھرـๆฯtnoyеъọ\u0329",
    *("++", "ασ", "եւ", "եվ", "ฯลฯ"),
]
TEXT = st.lists(st.sampled_from(AWKWARD) | st.characters(), max_size=14).map("".join)
many = settings(max_examples=1500)


@many
@given(TEXT, SPACED)
def test_a_token_tokenizes_to_itself(text, lang):
    for token in tokenize(text, lang):
        assert tokenize(token, lang) == [token]


@many
@given(TEXT, SPACED | SEGMENTED)
def test_with_punctuation_every_character_comes_out(text, lang):
    assert "".join(tokenize(text, lang, True)) == "".join(preprocess_text(text, lang).split())


@many
@given(TEXT, SPACED | SEGMENTED)
def test_punctuation_leaves_the_words_as_they_are(text, lang):
    tokens = iter(token.rstrip("'") for token in tokenize(text, lang, True))
    assert all(word.rstrip("'") in tokens for word in tokenize(text, lang))


@many
@given(TEXT, SPACED | SEGMENTED)
def test_fast_paths_equal_the_pattern_on_whole_lines(text, lang):
    tokenizer = tokenizer_for(lang)
    # The leading dash keeps the normalizer off its own fast path.
    lines = [tokenizer.fold(f"- {line}")[2:] for line in text.splitlines()]
    assert tokenize(text, lang) == [word for line in lines for word in tokenizer.cutter.words(line)]


@many
@given(TEXT, SPACED)
def test_counting_sees_the_words_that_lookups_see(text, lang):
    tokenizer = tokenizer_for(lang)
    words, _ = tokenizer.written_words(text)
    assert list(map(tokenizer.key, words)) == list(map(tokenizer.token_key, tokenize(text, lang)))


@many
@given(TEXT, SPACED)
def test_a_guess_that_is_a_key_is_the_right_key(text, lang):
    tokenizer = tokenizer_for(lang)
    guess = tokenizer.quick_key(text)
    assert tokenizer.key(guess) != guess or tokenizer.key(text) == guess


@settings(max_examples=400)
@given(st.lists(TEXT, min_size=1, max_size=6), SPACED, st.sampled_from([1, 2]))
def test_tokens_do_not_depend_on_what_came_before(texts, lang, version):
    rules = tokenizer_for(lang, token_rules=version).rules
    used = Tokenizer(rules, False)
    # Enough text to switch it to the alphabet.
    used.tokenize(" " * 5000)
    assert bool(used._alphabet) == Alphabet.serves(rules)
    # The second time round, the characters have been learned.
    for text in texts * 2:
        by_pattern = used.cutter.words(used.fold(text))
        assert used.tokenize(text) == Tokenizer(rules, False).tokenize(text) == by_pattern


PIECES = st.sampled_from([*"aAlsé19ßяΣשकʼª²", "il", "qu", "2019"]) | st.sampled_from(AWKWARD)
HYPHENATED = st.lists(st.lists(PIECES, max_size=2).map("".join), max_size=4).map("-".join)


@many
@given(HYPHENATED | TEXT, SPACED | SEGMENTED, st.sampled_from([1, 2]))
def test_plain_words_and_compounds_are_grouped_as_by_the_pattern(text, lang, version):
    tokenizer = tokenizer_for(lang, token_rules=version)
    chunks = tokenizer.fold(text).split()
    by_pattern = [group for chunk in chunks for group in tokenizer.cutter.groups(chunk)]
    assert list(tokenizer.groups(text)) == by_pattern


@settings(max_examples=300)
@given(st.text("σςΣϲαΆᾳϡϣa1եւि\u0301 .,'-+", max_size=12), st.sampled_from([1, 2]))
def test_the_alphabet_gives_each_sigma_the_form_that_the_normalizer_does(text, version):
    tokenizer = tokenizer_for("el", token_rules=version)

    def cut(chunk):
        return tokenizer.cutter.words(tokenizer.fold(chunk))

    alphabet = Alphabet(tokenizer.rules, cut, cut)
    alphabet.learn(text)
    assert alphabet.words(text) == cut(text)
