import shutil
from pathlib import Path

DRAW = """
    import conftest
    {imports}
    from hypothesis import given, settings, strategies

    drawn = []

    @settings(max_examples=200)
    @given(strategies.text(), strategies.integers())
    def draw(text, number):
        drawn.append((text, number))

    draw()
    print(ascii(drawn))
"""


def test_examples_do_not_depend_on_the_modules_loaded(python, tmp_path):
    shutil.copy(Path(__file__).with_name("conftest.py"), tmp_path)
    (tmp_path / "literals.py").write_text(
        "".join(f"pair{n} = 'heron{n}', {n * 7919}\n" for n in range(200))
    )
    alone = python(DRAW.format(imports=""), cwd=tmp_path)
    assert python(DRAW.format(imports="import literals"), cwd=tmp_path) == alone
