import re
from fractions import Fraction
from hashlib import sha256
from itertools import combinations, permutations, product

import pytest

from dos_edu import DosError
from dos_edu.cli import main
from dos_edu.school.paper.pages import booklet, key_pages, sheet_page
from dos_edu.school.paper.sheets import deal_sheets, sheet_from_code

# These codes may be on paper somewhere. If this fails, add a version; do not change the pins.
PINS = {
    "SA1-134364-64": ("R1 B5 B2 Y3 R2", "0e64b345c71e"),
    "SB1-134364-03": ("Y8 R5 G2 R1 B8 R3 G3", "00b18f65617f"),
    "SC1-134364-39": ("G10 Y8 Y# Y7 R5 B4 B8", "814912f81894"),
    "MA1-134364-48": ("G5 R4 B3 Y2 Y1", "263ffac1d37d"),
    "MB1-134364-84": ("B6 R10 B3 B2 R8", "9e5e7e7586b1"),
    "MC1-134364-23": ("R# B3 W2 R5 B9", "909623def9f6"),
    "PA1-134364-56": ("B8 B6 G6 R9", "53b81c8abf2a"),
    "CA1-134364-86": ("Y4 R4 B5 G1 Y6 G10 Y8", "7c1cbbf1b16d"),
}
SHAPES = {"R": "♥", "Y": "★", "G": "▲", "B": "◆", "W": "W"}


@pytest.mark.parametrize("code", PINS)
def test_old_codes_keep_their_meaning(code):
    sheet = sheet_from_code(code)
    sheets = deal_sheets(sheet.kind, sheet.level, count=20, seed=1)
    dealt = [(s.code, [(p.center, p.hand, p.given, p.answers) for p in s.problems]) for s in sheets]
    digest = sha256(repr(dealt).encode()).hexdigest()[:12]
    assert (str(sheet.problems[0].hand), digest) == PINS[code]
    assert sheets[0] == sheet


def test_a_code_survives_loose_typing_but_no_slip():
    code = next(iter(PINS))
    assert sheet_from_code(code.lower().replace("-", " ").replace("1", "１")).code == code
    plain = code.replace("-", "")
    slips = {plain[:i] + c + plain[i + 1 :] for i, c in product(range(11), "0123456789ABCMPS")}
    slips |= {plain[:i] + plain[i + 1] + plain[i] + plain[i + 2 :] for i in range(10)}
    for slip in slips - {plain}:
        with pytest.raises(DosError, match="not a sheet's code"):
            sheet_from_code(slip)
    with pytest.raises(DosError, match="newer"):
        sheet_from_code(f"SB2000001{int('SB2000001', 36) % 97:02}")


def printed(kind, level=None):
    """For 25 sheets: the HTML, its rows of cards as text like "3♥", and the key's answers."""
    for sheet in deal_sheets(kind, level, count=25, seed=7):
        page, (key,) = sheet_page(sheet), key_pages([sheet])
        rows = [
            [n.replace("x", "#") + SHAPES[c] for c, n in re.findall(r'href="#(.)(\w+)', row)]
            for row in re.findall('class="cards">(.*?)</span>', page)
        ]
        items = re.findall("<li>(.*?)</li>", key)
        yield page, rows, [re.findall("<span>(.*?)</span>", item) for item in items]


def numbers(card):
    return range(1, 11) if card[0] == "#" else [int(card[:-1])]


def add_up(a, b, target):
    return any(x + y in numbers(target) for x, y in product(numbers(a), numbers(b)))


@pytest.mark.parametrize("level", ["to-5", "to-10", "wilds"])
def test_the_key_lists_every_double_match(level):
    for _page, rows, key in printed("sums", level):
        for center, hand, answers in zip(rows[::2], rows[1::2], key, strict=True):
            trios = [(a, b, c) for c in center for a, b in combinations(hand, 2)]
            listed = ["{} + {} = {}".format(*trio) for trio in trios if add_up(*trio)]
            assert [answer.split(" (")[0] for answer in answers] == listed
        assert key[0]
        assert key.count([]) <= 1


@pytest.mark.parametrize("level", ["to-5", "to-10", "wilds"])
def test_the_key_has_the_missing_card(level):
    for _page, rows, key in printed("missing-addend", level):
        assert len(key) == 10
        for (a,), (b,), hand, answers in zip(rows[::3], rows[1::3], rows[2::3], key, strict=True):
            gap = abs(numbers(a)[0] - numbers(b)[0])
            assert answers == [f"{gap} ({card})" for card in hand if gap in numbers(card)] != []


def test_the_counting_key_agrees_with_listing():
    for page, (few, (center,), hand), key in printed("counting"):
        colors = set(re.search("one .*?\xa0(.) card and one .*?\xa0(.)", page).groups())
        pairs = list(combinations(hand, 2))
        listings = [
            list(combinations(few, 2)),
            pairs,
            [(a, b) for a, b in pairs if {a[-1], b[-1]} == colors],
            [(a, b) for a, b in pairs if a[-1] == b[-1]],
            [pair for pair in pairs if not add_up(*pair, center)],
            list(combinations(hand, 3)),
        ]
        assert [int(answers[-1].split()[-1]) for answers in key] == list(map(len, listings))
        assert key[0][:-1] == list(map(" ".join, listings[0]))


def test_the_chance_key_agrees_with_listing_the_draws_in_order():
    for page, ((center,), pile), key in printed("chance"):
        color, held = re.search("\xa0(.)\\?.*You draw (\\S+) and keep", page).groups()
        draws, number = list(permutations(pile, 2)), center[:-1]
        events = [
            [a[-1] == color for a, _b in draws],
            [a[:-1] != number for a, _b in draws],
            [a[-1] == b[-1] == color for a, b in draws],
            [add_up(a, b, center) for a, b in draws],
            [number in (a[:-1], b[:-1]) for a, b in draws],
            [add_up(a, b, center) for a, b in draws if a == held],
        ]
        for (answer,), event in zip(key, events, strict=True):
            assert set(map(Fraction, answer.split(" = "))) == {Fraction(sum(event), len(event))}
            assert 0 < sum(event) < len(event)


def test_the_file_holds_each_face_it_uses_and_names_stay_text():
    html = booklet(deal_sheets("sums", "wilds", names=["<b>Ada"], seed=1), rules=True, cards=True)
    faces = re.findall(r'<symbol id="(\w+)', html)
    assert sorted(faces) == sorted(set(re.findall(r'href="#?([^"]+)', html)))
    assert html.count("&lt;b&gt;Ada") == 2


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "class.html").write_text("Ada\nBen\n")
    (tmp_path / "unclear.csv").write_text("Ada Lee,Mary Lee\nBen Lie,Tom Lie\n")

    def run(options):
        status = main(["worksheet", "-o", "out.html", *options.split()])
        return capsys.readouterr().err if status else (tmp_path / "out.html").read_text("utf-8")

    return run


def test_the_command_says_which_encoding_it_read_and_offers_the_others(run, tmp_path, capsys):
    (tmp_path / "kana.txt").write_bytes("ﾔﾏﾀﾞ\nｻﾄｳ".encode("cp932"))
    run("--names kana.txt")
    said = capsys.readouterr().err
    assert "Read kana.txt as " in said
    assert re.search("--encoding shift_jis +ﾔﾏﾀﾞ / ｻﾄｳ", said)
    assert "ﾔﾏﾀﾞ" in run("--names kana.txt --encoding shift_jis")
    assert "Read kana.txt as shift_jis." in capsys.readouterr().err


def test_the_command_adds_spare_sheets_and_reprints_one_from_its_code(run):
    html = run("--names class.html --count 3 --seed 5")
    assert html == run("--names class.html --count 3 --seed 5")
    pages = re.findall('<section class="page sheet.*?</section>', html)
    assert [re.search("<bdi>(.*?)<", page)[1] for page in pages] == ["Ada", "Ben", ""]
    assert len({re.search('class="problems".*<footer', page)[0] for page in pages}) == 3
    assert pages[2] in run("--code " + re.search(r"SB1[\d-]+", pages[2])[0])


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--names class.html -o ./class.html", "is the class list"),
        ("--names class.html --count 1", "needs 2"),
        ("--names unclear.csv", "--column 1 "),
        ("--names missing.csv", "Cannot read"),
        ("--names class.html --encoding klingon", "no encoding"),
        ("--count 1001", "to 1000"),
        ("--count 0", "--with-rules"),
        ("--seed -1", "from 0"),
        ("--kind chance --level to-5", "no levels"),
        ("--code x --seed 0", "fixes its sheet"),
        ("--skip 0", "Add --names"),
        ("-o out.pdf", "end in .html"),
        ("-o nowhere/out.html", "Cannot write"),
    ],
)
def test_a_refused_command_says_why_and_writes_nothing(run, tmp_path, options, cause):
    assert cause in run(options)
    assert {path.name for path in tmp_path.iterdir()} == {"class.html", "unclear.csv"}
    assert (tmp_path / "class.html").read_text() == "Ada\nBen\n"


def test_the_command_warns_of_the_lines_that_the_screen_marks(run, tmp_path, capsys):
    (tmp_path / "3b.csv").write_text("Ada,Lee\nAda,Lee\nBen,Lie\nTotal,3\n")
    assert run("--names 3b.csv").count("page sheet") == 3
    said = "".join(capsys.readouterr())
    assert re.findall(r"Check line (\d)", said) == ["1", "2", "4"]
    assert "two parts" in said
