"""Answers as people write them. In the tables, | separates the texts."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sympy import Rational, binomial, factorial, sqrt, symbols, sympify

from dos_edu import DosError, parse_answer
from dos_edu.i18n import LANGUAGES
from dos_edu.maths.formulas import Formula

n, k, p, a, r, e = symbols("n k p a r e")

ANYWHERE = {
    "21": "21 pairs|21pairs|21 Pairs.|21 par|21 stk.|21通り|21組です。|２１とおり|21.|21?|21,"
    "|21 pairs!|21 different pairs of cards|21 ulike par|21 ways in total|21 ganger|21個のペア"
    "|=21|==21|21=|7*6/2=21|7*6/2 = 42/2 = 21 pairs|C(7,2)=21|C(n,2) = 21|7*6/2 -> 21|21 (= 42/2)"
    "|x = 21|pairs: 21|Answer: 21|The answer is 21.|It's 21|there are 21 pairs|I think it is 21"
    "|Svar: 21|svaret er 21|det blir 21 par|答え：21|答えは21通りです|答え 21|A. 21|全部で21通り"
    "|7 choose 2|7 Choose 2 is 21|7 velg 2|7枚から2枚を選ぶ|nCr(7,2)|7 nCr 2|math.comb(7, 2)"
    "|sympy.binomial(7,2)|COMBIN(7;2)|⁷C₂|6H2|43//2|7*6//2|(7)(6)/2|7(6)/2|[7*6]/2|7·6/2"
    "|7 times 6 divided by 2|7 ganger 6 delt på 2|7かける6わる2は21|7 cards * 6 partners / 2"
    "|二十一|二十一通り|“21”|「21」|about 21|ca. 21|約21|21くらい|21 or so|2.1e1|√441|25% of 84"
    "|7×6÷2＝21（通り）|21 (pairs)|（答）21|答え…21"
    r"|よって21通り|∴21|21,-|7枚から2枚を選ぶ組合せの数"
    r"|\binom{7}{2}|1/2 of 42|halvparten av 42|𝟐𝟏",
    "19/107": "p = 19/107|P(match)=19/107|P(X=1) = 19/107|p₁ = 19/107|19 out of 107|19 in 107"
    "|19 of the 107 cards|19 cards out of 107|19 av 107|19 ut av 107 kort|107分の19|107ぶんの19"
    "|百七分の十九|107枚中19枚|107枚のうち19枚|1-107分の88|19/107 ≈ 0.178|19/107 = 0.178 = 17.8%"
    "|19/107≒0.18|0.178 ≈ 19/107|19/107 = 0.177...|19/107 (17.8%)|Rational(19, 107)|19÷107"
    r"|19/107 or 17.8%|19/107, about 0.178|19 kort av 107"
    r"|the chance is 19/107|確率は19/107|a 19 in 107 chance|$\frac{19}{107}$",
    "0.178": "≈0.178|~0.178|p ≈ 0.178|approx. 0.178|0.178...|0.178 (3 d.p.)|0.178 to 3 dp"
    "|１７．８％|17.8 percent|17.8 prosent|17.8パーセント"
    r"|17.8% chance|17.8%!|1割7分8厘|1.78e-1|0。178",
    "1/50": "1/√2500|1/sqrt(2500)|1/√(2500)|1/2500^0.5|2500^(-1/2)|1/ルート2500|√2/√5000"
    "|1 divided by the square root of 2500|1/kvadratroten av 2500|2 percentage points|√2500分の1",
    "12": "4(3)|C(4,1)C(3,1)|C(4,1) C(3,1)|4C(3,1)|(4)3|4 choose 1 times 3 choose 1|2√36|4P2",
    "42": "7P2|₇P₂|P(7,2)|nPr(7,2)|7 nPr 2|perm(7,2)|factorial(7)/5!|7の階乗/5!",
    "40000": "4万|四万|40千|4e4|4×10⁴|200 squared|200の2乗|200 i andre|n = 40 000 rounds|40_000",
    "26075972546": "260億7597万2546|C(107,7) ≈ 2.6e10|C(107,7) = 2.6×10^10",
    "3/2": "1½|1 ½|1と2分の1|1 and 1/2",
    "1214/5671": "1 214/5 671",
    "500": "1 500/3",
    "1-(88/107)**4": "1-(88/107)^4 = 1-0.822^4 = 0.543",
}
IN_ONE_LANGUAGE = {
    ("en", "21"): "twenty-one|Twenty one pairs|seven choose two|42 over 2|half of 42",
    ("en", "21000"): "21 thousand|twenty-one thousand|21,000.",
    ("en", "107"): "one hundred and seven|a hundred seven",
    ("en", "26*10**8"): "2.6 billion|two billion six hundred million",
    ("en", "2/3"): "two thirds|two-thirds|two out of three",
    ("en", "5/2"): "two and a half",
    ("nb", "21"): "42:2|42 : 2|7·6:2 = 21|tjueen|tjueén par|enogtjue|7 over 2|sju over to",
    ("nb", "40000"): "40 tusen|førtitusen|40 000 runder",
    ("nb", "0.178"): "0,178.|ca 0,178|17,8 %|1,78e-1",
    ("nb", "5/2"): "to og en halv",
    ("nb", "2/3"): "to tredjedeler|to av tre",
    ("ja", "25000"): "2万5000|2万5千|2.5万|二万五千回",
}
REFUSED = {
    "might change the number": "21 dozen|21k|21 hands of 7 cards"
    r"|3 pairs in 7 cards|21 tusen|21以上|21ダース"
    "|21 not 22|21 kg|21 thousands|21 and 22|21 double",
    "Type a number": "not 21|21 pairs or more|less than 21"
    r"|>21|=|pairs|p =|21 pairs, 3 cards|percent = 21"
    "|in thousands = 21|the answer is not 21|twice 21",
    "are not equal": "7*6/2=20|7*6=42/2=21|19/107=0.177|19/107 = 17.8|43/2=21|C(7,2)=22|20~21"
    "|21 = 2.5*8|200*0.501=100|0.24=0.2=0.16|twenty=21"
    "|21 or 22|0.5 (20%)|19/107 ≈ 1/6",
    "times or divided by": "7・6|１９・１０７|7･6",
    "times or a decimal point": "0·5|1·05|21·4%",
    r"Write 1100/200 or 1 \+ 100/200": "1 100/200|1 100 / 200",
    "A ratio": "42:2|1 to 5|1対5",
    "two numbers": "±2%|+/-2%|21 ± 1",
    "may or may not multiply": "21 (7*6/2)|0.1(6)|0.178(17.8%)",
    "Add parentheses": "1 - 88 out of 107|19 out of 107 * 100|6+1 choose 2|7 choose 3-1|42/2(3)"
    "|107分の11+8|√4(9)|8//2//2",
    "not one number": "1/2 million|2^3 thousand|one fifty|二一|3 4万|千百万万2万|twenty and one",
    "which number is the answer": "21 pairs out of 7 cards|21 par av 7 kort|7枚中21通り",
    "not a fraction": "√2|2^0.5",
    "gives no number": "√(-4)|1/(√4-2)",
}


def rows(table):
    return [(key, text) for key, texts in table.items() for text in texts.split("|")]


def number(source):
    return Rational(source) if "*" not in source else sympify(source)


@pytest.mark.parametrize(("value", "text"), rows(ANYWHERE))
def test_read_in_every_language(value, text):
    assert {parse_answer(text, lang) for lang in LANGUAGES} == {number(value)}


@pytest.mark.parametrize(("key", "text"), rows(IN_ONE_LANGUAGE))
def test_read_in_its_own_language(key, text):
    assert parse_answer(text, key[0]) == number(key[1])


@pytest.mark.parametrize(("message", "text"), rows(REFUSED))
def test_what_is_unclear_is_refused_with_the_cause(message, text):
    with pytest.raises(DosError, match=message):
        parse_answer(text)


def test_norwegian_over_is_no_silent_zero():
    with pytest.raises(DosError, match="brøk"):
        parse_answer("19 over 107", "nb")


@given(
    st.fractions(-(10**6), 10**6, max_denominator=10**6),
    st.sampled_from(["", "= ", "p = ", "≈", "Svar: ", "答えは", "it is "]),
    st.sampled_from(["", " pairs", " kort", "通り"]),
    st.sampled_from(["", ".", "。", "?", "です"]),
    st.sampled_from(list(LANGUAGES)),
)
def test_the_words_around_a_number_never_change_it(value, start, unit, end, lang):
    assert parse_answer(f"{start}{value}{unit}{end}", lang) == Rational(value)


FORMULAS = {
    binomial(n, 2): "n(n-1)/2 pairs|n(n-1)/2 par.|n(n-1)/2通り|=n(n-1)/2|f(n) = n(n-1)/2|N = nC2"
    "|pairs = nC2|aₙ = nC2|a_n=nC2|C(n,2) = n(n-1)/2 = (n^2-n)/2|n choose 2|nCr(n,2)|nP2/2"
    "|n*(n-1)//2|2分のn(n-1)|ん（んー１）／２|n枚から2枚を選ぶ|(n squared minus n) divided by 2"
    "|half of (n^2-n)|The answer is n(n-1)/2.|答えはnC2です|(n+1) choose 2 - n|𝑛(𝑛−1)/2",
    binomial(n, r): "nCr|n choose r|nCr(n,r)|P(n,r)/r!",
    factorial(n): "n!|n!.|n! ways|n factorial|nの階乗|nPn",
    1 - (1 - p) ** n: "P = 1-(1-p)^n|P(n) = 1-(1-p)^n|1-(1-p)のn乗",
    p * a * r: "par|p*a*r pairs|a p r",
    2 * e + 1: "2e+1",
    1 / sqrt(n): "≈ 1/√n|1/root n|√n分の1|margin = 1/sqrt(n)",
    k / n: "k out of n|k av n|n分のk",
}
REFUSED_FORMULAS = {
    "are not equal": "C(n,2) = n^2/2|n = nC2|nC2 = 21",
    "Add parentheses": "2n choose n|n+1 choose 2|n + 1 choose 2|2nC2|2n分の1|2分のn+1|√2n|2^2n"
    "|1 out of 2n|n choose n-2",
    "rounds down": "n//2",
    "“dozen” is not in": "n dozen",
    "sign is missing": "n thousand|n万|n pairs n",
    "times or divided by": "ん（んー１）・２",
}


@pytest.mark.parametrize(("expression", "text"), rows(FORMULAS), ids=str)
def test_formulas_are_read_the_same_way(expression, text):
    wanted = Formula(expression)
    assert all(wanted.read(text, lang) == wanted for lang in LANGUAGES)


@pytest.mark.parametrize(("message", "text"), rows(REFUSED_FORMULAS))
def test_an_unclear_formula_is_refused(message, text):
    with pytest.raises(DosError, match=message):
        Formula(binomial(n, 2)).read(text, "en")


def test_norwegian_formulas():
    pairs = Formula(binomial(n, 2))
    assert all(pairs.read(text, "nb") == pairs for text in ["n over 2", "n(n-1):2", "Par: nC2"])
    assert Formula(n / 2).read("n:2", "nb") == Formula(n / 2)


def test_a_unit_that_spells_the_letters_is_asked_about():
    with pytest.raises(DosError, match="unit or a product"):
        Formula(p * a * r).read("p*a*r par", "en")
