"""A question's own words decide what some answers mean. In the tables, | separates the texts."""

from fractions import Fraction

import pytest
from sympy import Symbol, binomial, pi, sqrt

from dos_edu import DosError
from dos_edu.activities.questions import find_task
from dos_edu.blocks.question import Question
from dos_edu.i18n import language

n, k = Symbol("n"), Symbol("k")
HANDS = "Of 100 dealt hands, 90 are red and 40 blue. How many hold a match?"
MARGIN = "strategy.margin"
# The language, the question, its answer, what is right, and what is wrong or refused.
CASES = [
    (
        "en",
        HANDS,
        85,
        "85 out of 100|85 of the 100 dealt hands|85 hands out of 100|85 in 100|85 hands of 100"
        "|eighty-five out of a hundred|90-5 = 85 out of 100.|85% of 100|0.85 of 100|170 over 2",
        "85 out of 90|85 out of 200|84 out of 100|85%|0.85|85/100|85% out of 100",
    ),
    ("en", "How many of 1,000 children swim?", 85, "85 out of 1000 children", "85 out of 100"),
    ("en", "How many of a hundred?", 66.4, "66.4 of 100|(70-3.6) out of every 100", "66.4%"),
    ("en", "How many of the 100 win?", 1, "1 out of 100", "100 out of 100"),
    ("en", "85 of 100 win. What share?", 0.85, "85 out of 100", "85"),
    ("en", "What is 100 − 15?", 85, "85", "85 out of 100"),
    ("nb", "Av 100 hender har 90 rødt. Hvor mange har match?", 85, "85 av 100 hender", "85 av 90"),
    (
        "ja",
        "手札を100回配ると、90回は赤でした。マッチがあったのは何回でしょう。",
        85,
        "100回中85回|１００回のうち８５回です|100回のうち、85回",
        "100分の85|90回中85回",
    ),
    (
        "en",
        MARGIN,
        None,
        "2 points|two points|2 pp|2 percentage points|2% points|±2%|+/- 2 points|± 0.02|+-1/50"
        "|plus or minus 2 points|margin = ±2%|1/√2500 = 2 points",
        "3 points|0.02 points|2|-2%|±3%|50% ± 2%|2 cards",
    ),
    ("nb", MARGIN, None, "2 poeng|± 2 prosentpoeng|pluss minus 2 %", "0,02 poeng"),
    ("ja", MARGIN, None, "2ポイント|±２パーセントポイント|プラスマイナス2%", "3ポイント"),
    ("en", "strategy.sample_size", None, "40000 rounds", "±40000"),
    ("ja", "strategy.sample_size", None, "4万ラウンド", "±40000"),
    ("en", "How many points is the margin?", 2, "2 percentage points|±2 points", "200 points"),
    ("en", "The margin, in percentage points?", 0.5, "0.5 percentage points", "5 points"),
    ("en", "The margin, in percentage points?", 0.02, "2 points|2 percentage points", "2"),
    ("en", "The margin is 2%. Where does the bar end?", 0.48, "48%", "±48%"),
    ("en", "You win 25% of the time. Expected points?", 0.5, "0.5 points", "50 points"),
    ("en", "What is the margin after $n$ rounds?", 1 / sqrt(n), "±1/√n", "±1/n"),
    (
        "en",
        "A deck is $5 and a mat $12. What do both cost?",
        17,
        "$17|$ 17.00|17$|17 dollars|$5 + $12 = $17|＄１７|It is $17.",
        "€17|17 kr|17 cents|$18|1$7|$|π$(2)",
    ),
    ("en", "What do you gain, in dollars?", -2.5, "-$2.50|$-2.5", "$2.50"),
    ("en", "A card costs £2. And $n$ cards?", 2 * n, "£2n|2n pounds", "$2n"),
    ("en", "What is $10 + 7$?", 17, "17", "$17"),
    ("nb", "En kortstokk koster 8,50 kr. Hva koster to?", 17, "kr 17|kr. 17,-|17 kroner", "$17"),
    ("ja", "1枚5円です。4枚でいくらですか。", 20, "20円|¥20|￥２０|20えんです", "20ドル"),
    (
        "en",
        "?",
        35,
        "7!/3!/4!|7!÷4!÷3!|7!/4!/6|7!/2!/3!/3!/2|factorial(7)/factorial(3)/factorial(4)",
        "7!/3!4!|7!/(3!/4!)|210/3/2|7!/3!/12/2",
    ),
    ("nb", "?", 35, "7!:3!:4!", "210:3:2"),
    ("en", "?", binomial(n, k), "n!/k!/(n-k)!", "n!/k/(n-k)!"),
    (
        "en",
        "?",
        2 * pi,
        r"2π|2 pi|2*math.pi|π×2|$2\pi$|π+π|2π ≈ 6.28|2*3.14|2パイ",
        "π|π2|4/2π|π/π|44/7|√39.4-0.01|√(79/2)|2π = 6.29|2 pies",
    ),
    ("en", "?", 2 * 3.141592653589793, "2π", "2π+1"),
    ("en", "?", pi * n**2, "πn²|pi*n^2", "3.14n²"),
    ("en", "?", Symbol("p") * Symbol("i"), "pi", "π"),
]


def is_right(question, typed):
    try:
        return question.mark(typed)[1].tone == "good"
    except DosError:
        return False


@pytest.mark.parametrize(("lang", "text", "answer", "right", "other"), CASES, ids=str)
def test_an_answer_is_read_as_its_question_means_it(lang, text, answer, right, other):
    with language(lang):
        if answer is None:
            question = find_task(text).translated()
        else:
            question = Question(text, answer, decimals=2)
        texts = f"{right}|{other}".split("|")
        assert [typed for typed in texts if is_right(question, typed)] == right.split("|")


def test_a_wrong_count_out_of_the_total_gets_true_feedback():
    question = Question(HANDS, 85, wrong={130: "Twice."})
    assert "too high" in question.mark("90 out of 100")[1].text
    assert question.mark("130 hands out of 100")[1].text == "Twice."


def test_a_hint_is_offered_only_while_there_is_one():
    def offers(hints, taken):
        said = Question("?", Fraction(5), hints=hints).mark("4", taken)[1]
        return "hint" in said.text

    assert [offers([], 0), offers(["Add."], 0), offers(["Add."], 1)] == [False, True, False]
