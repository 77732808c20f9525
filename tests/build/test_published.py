import hashlib
import random
import zipfile
from pathlib import Path

import pytest

from build_lists.recipes.fetch import fetch_all
from build_lists.recipes.published import tally_of
from build_lists.recipes.ranks import ranked_rows
from build_lists.recipes.recipe import group_files, read_recipe

WORDLISTS = Path(__file__).parents[2] / "wordlists"
SOURCE = '[sources.s]\nlanguage = "en"\n'


def recipe_of(folder, text):
    (folder / "r.toml").write_text(text, "utf-8")
    return read_recipe(folder / "r.toml")


def tallies(folder, settings, files, language="en"):
    for name, text in files.items():
        (folder / name).write_bytes(text.encode())
    listed = ", ".join(f'{{ path = "{name}" }}' for name in files)
    text = f'[sources.s]\nlanguage = "{language}"\n{settings}\nfiles = [{listed}]'
    tables = recipe_of(folder, text).tables
    return [tally_of(group, fetch_all(tables, folder)) for group in group_files(tables)]


def test_a_ranked_word_has_the_rank_of_its_first_line_and_no_capitals(tmp_path):
    lines = "|\n°\nthe\nOWL\nTHE\n\u202bthe\nheron.\nowl\nHeron\ntwo words\n"
    (tally,) = tallies(tmp_path, 'format = "ranks"', {"a": lines})
    assert sorted(tally.counts, key=tally.counts.get, reverse=True) == ["the", "owl", "heron"]
    assert not tally.forms


def test_made_up_accents_go_and_real_ones_stay():
    real = ["ji", "jî", "herî", "tîr", "şîn", "dîtin", "café"]
    lines = [*real[:3], "jï", "herï", "\u02baji", "j\N{LATIN SMALL LETTER DOTLESS I}", *real[3:]]
    assert [word for word, _ in ranked_rows(lines, "ku")] == real


def test_sindhi_signs_are_ranked_as_words():
    assert [word for word, _ in ranked_rows(["©", "۾", "۽"], "sd")] == ["۾", "۽"]


def test_variants_never_change_the_order_of_words():
    dice = random.Random(1)
    words = list(dict.fromkeys("".join(dice.choices("abcdef", k=5)) for _ in range(300)))
    lines = []
    for seen, word in enumerate(words, 1):
        earlier = dice.choice(words[:seen])
        lines += word, dice.choice([earlier.upper(), earlier.replace("e", "è"), f"({earlier})"])
    assert ranked_rows(lines, "en") == ranked_rows(words, "en")


def test_keyboard_rows_of_each_layout(tmp_path):
    rows = (
        "dictionary=x\n word=the,f=1,flags=,originalFreq=90\nword=owl,f=80\n"
        " word=teh,f=70,not_a_word=true\n  shortcut=the,f=whitelist\n"
    )
    (tally,) = tallies(tmp_path, 'format = "aosp"', {"a": rows})
    assert list(tally.counts) == ["the", "owl"]
    assert tally.counts["the"] / tally.counts["owl"] == pytest.approx(1.1**10)


def test_words_at_a_keyboard_scales_ceiling_get_no_value(tmp_path):
    rows = "".join(f" word={'a' * n},f=255\n" for n in range(1, 31))
    rows += " word=Aa,f=30\n word=aa-aaa,f=20\n"
    (tally,) = tallies(tmp_path, 'format = "aosp"', {"a": rows + " word=owl,f=9\n word=emu,f=2\n"})
    assert list(tally.counts) == ["owl", "emu"]
    assert tally.counts["owl"] > tally.counts["emu"]


def test_the_files_of_a_source_add_up(tmp_path):
    files = {"a.csv": 'id,text\n1,"owl, @bob owl"\n', "b.csv": "id,text\r\n2,owl emu\r\n"}
    (tally,) = tallies(tmp_path, "format = 'text'\nfield = 'text'\nomit = '@\\w+'", files)
    assert tally.counts == {"owl": 3, "emu": 1}
    files = {"a": "9\towl\n7\tEOS\n1\temu\n", "b": "4\towl\n2\temu\n"}
    settings = "separator = 'tab'\nword_column = 1\ncount_column = 0\nomit = '^EOS$'"
    (tally,) = tallies(tmp_path, settings, files)
    assert tally.counts == {"owl": 13, "emu": 3}


def test_files_that_do_not_add_up_stay_apart(tmp_path):
    files = """
        { path = "a" }, { path = "b" }, { path = "c", language = "en-GB" },
        { path = "d", weight = 2 },
        { path = "e", format = "ranks" }, { path = "f", format = "ranks" },
        { path = "g", lowest_count = 3 }, { path = "h", lowest_count = 3 },
    """
    groups = group_files(recipe_of(tmp_path, f"{SOURCE}files = [{files}]").tables)
    assert ["".join(table.path for table in group) for group in groups] == ["ab", *"cdefgh"]


def test_only_the_lines_with_the_prefix_are_read_from_a_package(tmp_path):
    with zipfile.ZipFile(tmp_path / "p.whl", "w") as archive:
        archive.writestr("p/train.txt", "__en the owl\n__de die Eule\n__en an emu\n")
        archive.writestr("p/test.txt", "__en a decoy\n")
    sha256 = hashlib.sha256((tmp_path / "p.whl").read_bytes()).hexdigest()
    settings = f"package = 'p==1'\nsha256 = '{sha256}'\npath = 'p/train.txt'\nformat = 'text'"
    tables = recipe_of(tmp_path, f"{SOURCE}{settings}\nline_prefix = '__en '").tables
    tally = tally_of(tables, fetch_all(tables, tmp_path, tmp_path))
    assert tally.counts == {"the": 1, "owl": 1, "an": 1, "emu": 1}


def test_text_that_yields_nothing_is_named(tmp_path):
    with pytest.raises(ValueError, match=r"sources.s \(a\).*no words"):
        tallies(tmp_path, "format = 'text'\nline_prefix = '>'", {"a": "the owl\n"})


def test_lexicons_phrases_and_registers(tmp_path):
    recipe = recipe_of(
        tmp_path,
        f"""registers = ["en-GB"]\n{SOURCE}path = "a"\nyear = 2020\ntranslated = true
        [sources.merged]\nlanguage = "en"\npath = "b"\ncontains = ["s"]
        [lexicons.d]\nkind = "dictionary"\nlanguage = "no"\npath = "c"
        [phrases.p]\nlanguage = "en"\npath = "d"\nformat = "sphinx"
        """,
    )
    assert recipe.registers == ("en",)
    assert [(t.year, t.translated, t.contains) for t in recipe.tables] == [
        (2020, True, ()),
        (None, False, ("s",)),
    ]
    assert [(t.name, t.language, t.format) for t in recipe.lexicons + recipe.phrases] == [
        ("lexicons.d (c)", "nb", "words"),
        ("phrases.p (d)", "en", "sphinx"),
    ]


@pytest.mark.parametrize(
    ("above", "below", "cause"),
    [
        ("", "year = 20200", "year must be"),
        ("", "year = true", "year cannot be True"),
        ("", 'contains = ["radio"]', "contains 'radio', which is no corpus"),
        ("", "contains = [[1]]", "list of names"),
        ("", "omit = '('", "no regular expression"),
        ("", "line_prefix = 'x'", "only for raw text"),
        ("", "kind = 'dictionary'", "only for lexicons"),
        ("", "format = 'sphinx'", "format must be one of counts"),
        ("", "[lexicons.d]\nlanguage = 'en'\npath = 'x'", "lexicons.d .*kind must be"),
        ("registers = ['de']", "", "registers has 'de'"),
    ],
)
def test_mistakes_are_named(tmp_path, above, below, cause):
    with pytest.raises(ValueError, match=f"r.toml: .*{cause}"):
        recipe_of(tmp_path, f'{above}\n{SOURCE}path = "x"\n{below}\n')


def test_the_shipped_recipe_dates_pins_and_credits_everything():
    recipe = read_recipe(WORDLISTS / "recipe.toml")
    notice = (WORDLISTS / "NOTICE.md").read_text("utf-8")
    assert all(table.year for table in recipe.tables)
    for table in (*recipe.tables, *recipe.lexicons, *recipe.phrases):
        assert table.credit, table.name
        assert table.licence, table.name
        if table.url:
            *_, owner, repository, commit = table.url.split("/")
            assert len(commit) == 40, table.name
            assert f"github.com/{owner}/{repository}" in notice
        elif table.kind != "labels":
            assert table.package.partition("=")[0] in notice
        if table.format == "counts":
            layout = table.word_column, table.count_column, table.separator, table.encoding
            assert None not in layout, table.name
