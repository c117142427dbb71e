"""Words in an answer, rewritten as signs.

Only listed words are read. Any other might change the value, as "dozen" or "not" would.
"""

import re

from dos_edu.errors import DosError
from dos_edu.i18n import _, current_language
from dos_edu.maths.arithmetic import PI
from dos_edu.maths.typed.characters import any_of, spells_letters, whole_words
from dos_edu.maths.typed.numerals import in_digits

# Signs for what has none. They are private-use characters, which no keyboard types.
UNIT, OUT_OF, OF, UNDER, CHOOSE, OVER = "\ue000\ue001\ue002\ue003\ue004\ue005"

PERCENTAGE_POINTS = (
    "percent(?:age)?_points? %[-_]?points? prosentpoeng %[-_]?poeng (?:パーセント|%)ポイント"
)
_UNITS = any_of(
    "pairs? cards? hands? ways? rounds? games? match(?:es)? (?:double|single|color)_match(?:es)? "
    "(?:number_)?bonds? combinations? combos? permutations? possibilit(?:y|ies) choices? options? "
    "outcomes? cases? sets? subsets? groups? piles? sums? orders? orderings? arrangements? "
    "selections? points? pts? players? people persons? students? pupils? wins? turns? moves? "
    "draws? deals? tests? trials? tries handshakes? partners? terms? copies items? pieces? pcs "
    "things? chance probability different distinct possible unique matching unordered ordered "
    "total in_total in_all altogether exactly on_average per_hand of_them of_the_time "
    "par(?:ene|et)? kort(?:ene|et)? kortpar tallpar hånd hender hendene måter? runder? rundene "
    "spill (?:dobbelt|enkelt|farge)?match(?:er)? tallvenner tiervenner kombinasjon(?:er)? "
    "mulighet(?:er)? valg utvalg utfall tilfeller? sett grupper? bunker? summer rekkefølger? "
    "poeng spillere? personer elever seier seire trekk forsøk håndtrykk ledd stk stykk(?:er)? "
    "sjanse sannsynlighet ulike forskjellige mulige totalt til_sammen tilsammen i_alt nøyaktig "
    "i_snitt i_gjennomsnitt per_hånd av_dem "
    "通り とおり 個 こ コ 枚 まい 組 くみ 組み 組み?合わ?せ ペア カード 手札 手 回 かい 人 にん "
    "点 てん ポイント 種類 しゅるい パターン ラウンド ゲーム 試合 セット つ 本 件 勝 確率 "
    "(?:ダブル|シングル)?マッチ の数"
)
_UNIT_RUN = re.compile(
    whole_words(
        rf"(?:(?:of|av)(?: the| all| alle)? |の)?(?:{_UNITS})"
        rf"(?:(?: (?:of |av |med )?|の)?(?:{_UNITS}))*|(?:times|ganger|gang)$"
    )
)
_FUNCTIONS = {
    "C": "binomial binom choose combin comb ncr",
    "P": "permut perm npr",
    "Q": "rational fraction",
}
_SIGNS = {
    "%": f"percent per_cent pct prosent pst パーセント ぱ-せんと {PERCENTAGE_POINTS}",
    "+": "plus pluss たす 足す プラス",
    "-": "minus negative ひく 引く マイナス",
    "*": "times multiplied_by ganger gange ganget_med multiplisert_med かける 掛ける",
    "/": "divided_by delt_på delt_med dividert_med わる 割る",
    "^": "to_the_power(?:_of)? opphøyd_i",
    "^(2)": "squared i_andre i_annen",
    "^(3)": "cubed i_tredje",
    "!": r"factorial(?!_?\() fakultet の?階乗",
    "√": "(?:the_)?square_root_of sqrt root (?:kvadrat)?rot(?:en|a)?(?:_av)? ルート る-と",
    PI: "pi パイ",
    ":": "(?<=[0-9]_)(?:to|til)(?=_[0-9]) 対",
    # After a unit, as in "3 pairs of 7 cards", "in" and "of" need not divide.
    OUT_OF: f"(?<!{UNIT}_)in(?:_every)? out_of(?:_the|_every)? ut_av",
    OF: f"(?<!{UNIT}_)of(?:_the)? av(?:_de)?",
    UNDER: "分の ぶんの 中の? のうちの?",
    CHOOSE: "choose velg (?<=[0-9_)])ncr(?=_?[0-9a-z]) コンビネーション",
    "P": "(?<=[0-9_)])npr(?=_?[0-9])",
}
_PHRASES = {
    rf"\( ?{UNIT} ?\)": UNIT,
    r"の([0-9]+|[a-z])乗": r"^(\1)",
    rf"{UNIT}? ?(?:の中)?から ?([0-9]+|[a-z]){UNIT}?を?(?:選ぶ|えらぶ){UNIT}?": rf"{CHOOSE}\1",
    r"(?<![0-9.,])([0-9]+) ?(?:and|og|と) ?(\(1⁄2\)|[0-9]+(?:/|分の)[0-9]+)$": r"(\1+\2)",
    r"(?<=[0-9])_(?=[0-9]{3}(?![0-9]))": " ",
}


def in_signs(text: str, letters: tuple[str, ...]) -> str:
    def rewrite(pattern: str, sign: str, text: str) -> str:
        return re.sub(pattern, lambda m: m[0] if spells_letters(m[0], letters) else sign, text)

    def unit(match: re.Match[str]) -> str:
        if not spells_letters(match[0], letters):
            return UNIT
        if match.string[: match.start()].endswith(" "):
            message = _("“{word}” may be a unit or a product. Leave it out, or write it with *.")
            raise DosError(message.format(word=match[0]))
        return match[0]

    text = re.sub(r"\b(?:math|sympy|sp)\.(?=[A-Za-z])", "", in_digits(text, letters))
    text = re.sub("(?<![0-9.,])([0-9])割(?!る)(?:([0-9])分(?!の))?(?:([0-9])厘)?", _wari, text)
    for name, spellings in _FUNCTIONS.items():
        called = r"(?= ?\((?:[^()]|\([^()]*\))*[,;])"
        text = re.sub(whole_words(any_of(spellings)) + called, name, text)
    text = rewrite(whole_words(any_of(_SIGNS["%"])), "%", text)  # Before the unit "points".
    text = _UNIT_RUN.sub(unit, text)
    for phrase, plain in _PHRASES.items():
        text = re.sub(phrase, plain, text)
    # In Norwegian schools "7 over 2" is the binomial coefficient.
    text = rewrite(whole_words("over"), OVER if current_language() == "nb" else OUT_OF, text)
    for sign, spellings in _SIGNS.items():
        text = rewrite(whole_words(any_of(spellings)), sign, text)
    return re.sub(f"(?<=[{UNIT}%])[ .!]*!$", "", text)  # No factorial, but a cheer.


def without_asked_unit(typed: str, question: str, letters: tuple[str, ...]) -> str:
    """After "How many apples?", "21 apples" is 21, whatever the word means."""
    asked = re.findall(
        r"(?:how many|hvor mange) ([a-zæøå]{2,})|何([ァ-ヶー]+|[a-z]{2,}|[一-鿿])", question.lower()
    )
    for unit in map("".join, asked):
        if not spells_letters(unit, letters):
            typed = re.sub(rf"(?i)(?<=[\d)）!\s]){unit}(?=(です)?[\s.。!！]*$).*", "", typed)
    return typed


def _wari(match: re.Match[str]) -> str:
    """2割1分4厘 is 21.4%."""
    return f"0.{match[1]}{match[2] or ('0' if match[3] else '')}{match[3] or ''}"
