import unicodedata

import pytest

from wordfreq_lite import lossy_tokenize, simple_tokenize, tokenize
from wordfreq_lite.chinese import listed_words
from wordfreq_lite.language.tags import language_code
from wordfreq_lite.preprocess import preprocess_text
from wordfreq_lite.tokens import chinese, is_compound, is_word, tokenizer_for
from wordfreq_lite.tokens.keys import simplified_chinese_table

FAMILY = "👩\u200d👩\u200d👦"
WALES = "🏴\U000e0067\U000e0062\U000e0077\U000e006c\U000e0073\U000e007f"

CUTS = [
    ("en", "Otters, e.g. Mr. Toad's, hold hands.", "otters e.g mr toad's hold hands"),
    ("en", "a long-necked beast—tall", "a long necked beast tall"),
    ("en", "2,500.75 at 9:45 in 1970s", "2,500.75 at 9 45 in 1970s"),
    ("en", "'quoted' and the hens' eggs", "quoted and the hens eggs"),
    ("en", "o’er O'Neill ne`er y´all isnʼt", "o'er o'neill ne'er y'all isn't"),
    ("en", "d'oh l'amour", "d'oh l'amour"),
    ("en", "mail@site.org", "mail site.org"),
    ("en", "m² and Brand™", "m and brand ™"),
    ("en", f"go{FAMILY}🇳🇿🇫🇯👋🏿{WALES}7\ufe0f\u20e3", f"go {FAMILY} 🇳🇿 🇫🇯 👋🏿 {WALES} 7\u20e3"),
    ("en", "tea茶ceremony", "tea 茶 ceremony"),
    ("en", "one\x00two\udc80three", "one two three"),
    ("es", "niñ@s y tod@, nº 4", "niñ@s y tod@ nº 4"),
    ("ca", "L’il·lusió d'enguany, paraŀlel", "l il·lusió d enguany paral·lel"),
    ("fr", "Puisqu’il n'y a qu'un d'Été", "puisqu il n y a qu un d été"),
    ("fr", "jusqu'ici quelqu'un presqu'île", "jusqu ici quelqu'un presqu'île"),
    ("it", "Nell'acqua c’è quest'uomo, O'Hara", "nell acqua c è quest uomo o'hara"),
    ("oc", "l'aiga d'Aude", "l aiga d aude"),
    ("br", "c'hoari", "c'hoari"),
    ("uk", "м’яч мʼяч", "м'яч м'яч"),
    ("tr", "IRMAK İZMİR Ev'e", "ırmak izmir ev'e"),
    ("az", "QIZ Гыз ИКИ", "qız qız iki"),
    ("kk", "IBM İzmir", "ibm izmir"),
    ("de", "Grüße Auf\u200clage", "grüße auflage"),
    ("de", "GRÜẞE GRÜSSE", "grüße grüsse"),
    ("el", "ΚΌΣΜΟΣ κόσμος", "κόσμος κόσμος"),
    ("el", "τησ τους...και σ' αγαπώ ᾠδῇ", "της τους και σ αγαπώ ᾠδῇ"),
    ("hy", "և եւ Եվ ԵՒ Երեւան Եվրոպա", "և և և և երևան եվրոպա"),
    ("en", "_not_ __very much__ snake_case a__b", "not very much snake_case a__b"),
    ("en", "C++, C#; F# A+ Notepad++ C++11", "c++ c# f# a+ notepad++ c++ 11"),
    ("en", "a+b x+1 a++b tag#2 #c Disney+", "a b x 1 a b tag 2 c disney"),
    ("zh", "用C++和C#", "用 c++ 和 c#"),
    ("fr", "l'ōkami d'Ürümqi l'Ẩm", "l ōkami d ürümqi l ẩm"),
    ("th", "ต่างๆ ต่าง ๆ สหรัฐฯ แมวฯลฯ", "ต่าง ๆ ต่าง ๆ สหรัฐ แมว ฯลฯ"),
    ("ga", "an tAthair, ár n-athair; na hÉireann", "an t athair ár n athair na héireann"),
    ("ga", "nathair i nGaillimh", "nathair i ngaillimh"),
    ("lb", "D’Stad an d'Äerd", "d stad an d äerd"),
    ("ha", "‘Yan ƙasa, 'ya'ya ƴan jama’a 'sai'", "ʼyan ƙasa ʼyaʼya ʼyan jamaʼa sai"),
    ("uz", "O‘zbek tog' ma'no bo`lib", "oʻzbek togʻ maʼno boʻlib"),
    ("uz", "Ўзбек тоғ маъно Ер поезд лицей цирк", "oʻzbek togʻ maʼno yer poyezd litsey sirk"),
    ("sd", "سنڌ ۾ ۽ آھي", "سنڌ ۾ ۽ آهي"),
    ("mg", "amin’ny", "amin'ny"),
    ("sr", "Љубичица Џеп", "ljubičica džep"),
    ("he", "ארה״ב ג׳ירף ג'ורג' בית־ספר", "ארה\"ב ג'ירף ג'ורג בית ספר"),
    ("fa", "\u200cنمی\u200c\u200cدانم\u200c", "نمی\u200cدانم"),
    ("si", "ශ්\u200dරී", "ශ්\u200dරී"),
    ("bn", "র\u200d্যালি র\u200c্যালি", "র\u200d্যালি র\u200d্যালি"),
    ("hi", "किताबें पढ़ो।", "किताबें पढ़ो"),
    ("haw", "‘O Hawai'i", "ʻo hawaiʻi"),
    ("hy", "Ինչո՞ւ", "ինչու"),
    ("zh", "我有3.5公斤Apple，谢谢", "我 有 3.5 公斤 apple 谢谢"),
    ("zh-TW", "我們喜歡學習", "我們 喜歡 學習"),
    ("ja", "猫が2,000匹いる。Don't😺😺", "猫 が 2,000 匹 いる don't 😺 😺"),
    ("ja", "ｶﾀｶﾅを\x00読む\ud800人", "カタカナ を 読む 人"),
    ("ko", "학교에 갑니다 TV를", "학교 에 갑니다 tv 를"),
    ("th", "แมวดื่มน้ำ 25 ครั้ง", "แมว ดื่ม น้ำ 25 ครั้ง"),
    ("lo", "ຂ້ອຍມັກແມວ", "ຂ້ອຍ ມັກ ແມວ"),
    ("km", "ខ្ញុំ\u200bមានឆ្មា", "ខ្ញុំ មាន ឆ្មា"),
]

ONE_WORD = [
    (
        "en",
        "giraffe",
        ["gi\xadraffe", "\u2066giraffe\u2069", "gira\ufb00e", "ｇｉｒａｆｆｅ", "𝐠iraffe"],
    ),
    (
        "en",
        "giraffe",
        ["\u200dgi\u200draffe\u200c", "gir\u2060af\u200bfe\ufe0f", "Gİraffe", "gi\u0307raffe"],
    ),
    ("ro", "țară", ["ţară", "Ţară", "t\u0327ara\u0306", "t\xad\u0327ară"]),
    ("tr", "şiş", ["șiș", "ŞİŞ", "ŞI\u0307Ş"]),
    ("ar", "قلم", ["قَلَمٌ", "قـلـم", "ﻗﻠﻢ"]),
    ("he", "שלום", ["שָׁלוֹם"]),
    ("ur", "کیا", ["كيا"]),
    ("ru", "берег", ["бе\u0301рег", "бѐрег"]),
    ("mk", "ѓавол", ["г\u0301авол"]),
    ("mk", "сѐ", ["сè", "СÈ", "се\u0300"]),
    ("mk", "très", ["Très"]),
    ("vi", "thủy", ["thuỷ", "THUỶ"]),
    ("vi", "quý", ["QUÝ"]),
    ("vi", "hoàn", ["Hoàn"]),
    ("ml", "അവൻ", ["അവന്\u200d"]),
    ("th", "น้ำ", ["นํ้า"]),
    ("ar", "الذين", ["ٱلَّذِينَ"]),
    ("ckb", "هەرێمەکە", ["هه\u200cرێمه\u200cكه\u200c", "ھەرێمەکە", "هه\u200cرێمه\u200cكه"]),
    ("ckb", "ڕۆژی", ["رۆژي\u200c"]),
    ("ckb", "گوناھ", ["گوناهـ"]),
    ("yo", "ọjọ", ["ọjọ́", "Ọ̀jọ̀", "o\u0329jo\u0329\u0301", "o\u031fjó\u031f"]),
    ("la", "romae", ["Rōmae", "Rōmæ", "Ro\u0304mae"]),
    ("jv", "dheweke", ["dhèwèké"]),
    ("ml", "എന്റെ", ["എന്\u200dറെ", "എൻറെ", "എൻ്റെ"]),
    ("mr", "दुसऱ्या", ["दुसर्\u200dया"]),
    ("ne", "गर्यो", ["गर्\u200dयो", "गऱ्यो"]),
    ("ne", "छन्", ["छन्\u200c"]),
    ("si", "එක්ක", ["එක්\u200cක"]),
    ("or", "ଅର୍ଥାତ୍", ["ଅର୍\u200cଥାତ୍\u200c"]),
    ("tg", "ҳақиқӣ", ["Њаќиќї"]),
    ("mn", "бөгөөд", ["бєгєєд"]),
    ("ku", "kirin", ["kırın", "KİRİN"]),
]


@pytest.mark.parametrize(("lang", "text", "words"), CUTS)
def test_cuts(lang, text, words):
    assert tokenize(text, lang) == words.split()


@pytest.mark.parametrize(("lang", "word", "variants"), ONE_WORD)
def test_variants_are_one_word(lang, word, variants):
    assert [tokenize(variant, lang) for variant in variants] == [[word]] * len(variants)


@pytest.mark.parametrize(
    ("lang", "text", "tokens"),
    [
        ("en", "(x+y)=$3... ok?!", "( x + y )  = $ 3 ... ok ?!"),
        ("fr", "« L’eau » d'1", "« l' eau » d ' 1"),
        ("zh", "你好，世界！", "你好 , 世界 !"),
        ("ja", "「猫」です。", "「 猫 」 です 。"),
    ],
)
def test_punctuation(lang, text, tokens):
    assert tokenize(text, lang, include_punctuation=True) == tokens.split()


def test_simple_tokenize_leaves_spaceless_runs_whole():
    assert simple_tokenize("二ヶ所のカフェー ok") == ["二ヶ所のカフェー", "ok"]


def test_lossy_tokenize_gives_keys():
    assert lossy_tokenize("“學習”👍🏾", "zh", True) == ['"', "学习", '"', "👍"]


def test_preprocess_text_does_not_cut():
    assert preprocess_text("Işık, ÇAY!", "tr") == "ışık, çay!"


def test_external_wordlist_knows_rarer_words():
    assert tokenize("中华人民共和国国务院", "zh", external_wordlist=True) == [
        "中华人民共和国国务院"
    ]


def test_simplified_characters_fold_to_themselves():
    table = simplified_chinese_table()
    assert not set(table.values()) & set(table)
    assert "什么吃饭".translate(table) == "什么吃饭"


def test_jieba_and_rjieba_cut_alike():
    counts = listed_words()
    words = sorted(counts)[::7]
    runs = ["".join(words[start::500]) + "𠀀㐀" for start in range(500)]
    slow, fast = chinese.jieba_with(counts), chinese.rjieba_with(counts)
    assert list(map(slow, runs)) == list(map(fast, runs))


@pytest.mark.parametrize(
    ("lang", "phrase"),
    [("ja", "図書館で本を読む"), ("ko", "고양이가 "), ("zh", "图书馆"), ("th", "กินข้าว")],
)
def test_long_text_loses_nothing(lang, phrase):
    text = phrase * 3000
    assert "".join(tokenize(text, lang)) == text.replace(" ", "")


def test_long_runs_of_marks_are_normalized_as_short_ones_are():
    text = "x" + "\u0301\u0323\u0334" * 300
    assert tokenize(text, "en") == [unicodedata.normalize("NFC", text)]


def test_written_words_keep_case_and_compounds():
    written = tokenizer_for("fr").written_words("C’est-à-dire Paris - Lyon")
    assert written == (["C", "est", "à", "dire", "Paris", "Lyon"], ["est-à-dire"])
    assert tokenizer_for("mt").written_words("tal-gvern")[1] == []


@pytest.mark.parametrize(
    ("text", "compounds"),
    [
        ("and/or 24/7, R&D (km/h)", "and/or 24/7 R&D km/h"),
        ("mother–in–law, yes – no", "mother-in-law"),
        ("well-known/rare well-known=x", "well-known well-known"),
        ("1/2/2020 a/b&c site.org/page this / that a+b", ""),
    ],
)
def test_compounds(text, compounds):
    words, found = tokenizer_for("en").written_words(text)
    assert found == compounds.split()
    assert all(map(is_compound, found))
    assert not any(map(is_compound, words))


@pytest.mark.parametrize("segment", [False, True])
def test_thai_marks_are_cut_alike_in_tables_and_in_text(segment):
    words, _ = tokenizer_for("th").written_words("ต่างๆ สหรัฐฯ ฯลฯ", segment=segment)
    assert words == ["ต่าง", "ๆ", "สหรัฐ", "ฯลฯ"]


def test_sindhi_signs_are_words():
    assert [is_word(key) for key in ("۾", "۽", "c++", "°", "24")] == [True] * 3 + [False] * 2


@pytest.mark.parametrize(
    ("lang", "typed", "meant"),
    [
        ("de", "strasse", "straße"),
        ("de", "grossstrasse", "großstraße"),
        ("de", "daß", "dass"),
        ("haw", "olelo", "ʻōlelo"),
        ("haw", "hawaii", "hawaiʻi"),
        ("haw", "ʻāinaʻōlelo", "ainaolelo"),
        ("ha", "kasa", "ƙasa"),
        ("ha", "yan", "ʼyan"),
        ("yo", "ojo", "ọjọ"),
        ("la", "ejus", "eius"),
        ("ml", "ഞാന്", "ഞാൻ"),
        ("kn", "ಟ್ರಂಪ್\u200cಗೆ", "ಟ್ರಂಪ್ಗೆ"),
    ],
)
def test_stand_ins(lang, typed, meant):
    assert meant in tokenizer_for(lang).other_keys(typed)
    assert tokenizer_for(lang, token_rules=1).other_keys(typed) == []


@pytest.mark.parametrize(
    ("lang", "word"),
    [("de", "Maße"), ("el", "θάλασσα"), ("el", "Μάιος"), ("el", "πρωτεΐνη"), ("hy", "Երևան")],
)
def test_capitals_may_stand_for_the_word(lang, word):
    capitals = {"θάλασσα": "ΘΑΛΑΣΣΑ", "Μάιος": "ΜΑΪΟΣ", "πρωτεΐνη": "ΠΡΩΤΕΪΝΗ", "Երևան": "ԵՐԵՎԱՆ"}
    tokenizer = tokenizer_for(lang)
    assert word.lower() in tokenizer.capital_keys(capitals.get(word, word.upper()))
    assert tokenizer.capital_keys("USA") == []


@pytest.mark.parametrize(
    ("lang", "text", "words"),
    [
        ("de", "Straße _nicht_ C++", "strasse _nicht_ c"),
        ("el", "της", "τησ"),
        ("hy", "և", "եւ"),
        ("yo", "Àwọn", "àwọn"),
        ("th", "ต่างๆ", "ต่างๆ"),
        ("lb", "d'Stad", "d'stad"),
    ],
)
def test_version_1_gives_the_keys_of_stored_lists(lang, text, words):
    assert tokenizer_for(lang, token_rules=1).tokenize(text) == words.split()


def test_newer_rules_are_refused():
    with pytest.raises(ValueError, match="newer release"):
        tokenizer_for("en", token_rules=99)


def test_kurmanji_and_sorani_are_kept_apart():
    assert set(map(language_code, ["ku", "kmr", "kur", "ku-Latn-TR", "kmr-Arab"])) == {"ku"}
    assert set(map(language_code, ["ckb", "ckb_IQ", "ku-Arab", "ku-Arab-IQ", "ckb-x-a"])) == {"ckb"}


def test_a_result_is_the_callers_own():
    tokenize("heron", "en").append("crane")
    assert tokenize("heron", "en") == ["heron"]


def test_wrong_types_name_the_argument():
    with pytest.raises(TypeError, match="text must be a str, not bytes"):
        tokenize(b"heron", "en")
    with pytest.raises(TypeError, match="lang"):
        tokenize("heron", ["en"])
