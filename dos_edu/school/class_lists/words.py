"""What the words in a class list mean: a header, a title, a total or a name."""

import re
import unicodedata
from functools import lru_cache

from dos_edu.i18n import N_

# A header is any run of these, so "Elevens fornavn" and "児童生徒氏名" need no entry of their own.
_HEADER_WORDS = {
    "name": """name names navn namn
        氏名 名前 お名前 なまえ おなまえ 姓名 生徒名 児童名 学生名 園児名""",
    "pupil": """student students pupil pupils child childs children learner learners participant
        participants elev elever elevar eleven elevens barnet barnets deltaker deltakere
        児童 生徒 学生 園児 学習者 参加者""",
    "first": "first given forename forenames for fornavn fornamn førenamn 名 下の名前",
    "middle": "middle mellomnavn mellomnamn ミドルネーム",
    "last": "last family surname surnames etternavn etternamn slektsnavn 姓 氏 名字 苗字 みょうじ",
    "filler": """legal preferred chosen official full complete display sortable initial initials
        of and s fullt fulle hele offisielt foretrukket på til og forbokstav
        の 漢字 戸籍 正式 通称 表示""",
    "other": """id no nr number class grade year group groups age email address gender sex birthday
        dob date birth nickname user login sis section homeroom role roles reg form upn admission
        phone status parent guardian mother father contact teacher tutor school course
        nummer klasse trinn gruppe basisgruppe alder epost adresse kjønn født fødselsdato bruker
        telefon mobil foresatt foresatte foresattes lærer kontaktlærer skole rolle
        番号 出席 学籍 学年 年 組 クラス 学級 性別 生年月日 ふりがな フリガナ よみがな よみ
        かな カナ ローマ字 保護者 担任 学校 住所 電話 備考 メールアドレス ユーザー""",
}
_KINDS = {word: kind for kind, words in _HEADER_WORDS.items() for word in words.split()}
_HEADER_WORD = re.compile("|".join(sorted(_KINDS, key=len, reverse=True)))
_ALSO_NAMES = {"barnet", "child", "childs", "dato", "due", "first", "given", "last", "page"}
_TITLE = re.compile(
    r"\b(class|classlist|list|roster|register|grade|year|group|room|school|teacher|students|pupils"
    r"|total|exported|printed|generated|report|confidential|continued|term|average"
    r"|\w*klasse|\w*liste|\w*trinn|\w*gruppe|\w*skole|skoleår|\w*lærer|elever|kommune|utskrift\w*"
    r"|skrevet|antall|totalt|(nick)?names?|\w*navn)\b"
    r"|名簿|氏名|名前|一覧|学校|学級|クラス|担任|合計|平均|年度|現在|作成|印刷|出力"
    r"|年.{1,4}組|[\d年]\s*組|ねん.{0,9}くみ",
    re.IGNORECASE,
)
# A line made of nothing but these and numbers is no pupil. "Jimmy Page" has a word besides.
_SUMMARY = re.compile(
    r"""(?:\b|(?<=\d))(?:points?|possible|totals?|sub|grand|sum|count|average|mean|median|overall
    |class|group|range|maximum|minimum|score|page|of|in|on|roll|number|no|date|due|end|list|report
    |boys|girls|males?|females?|students|pupils|records|rows|present|absent|test|student(?!\s*\d)
    |side|av|i|alt|totalt|antall|gutter|jenter|elever|testelev|[a-z]*snitt|mulige?|poeng|dato|samlet
    )\b
    |[男女][子性]?|[合小総]?計|平均点?|[総人]数|在籍|[児生][童徒]数?|以上|以下余白|配点|満点
    |ページ|頁|全体|全|クラス|学級|テスト|令和|現在|(?<=\d)\s?[名人年月日]""",
    re.IGNORECASE | re.VERBOSE,
)
_GENDER = re.compile("male|female|boy|girl|gutt|jente|mann|kvinne|[男女][子性]?", re.IGNORECASE)
_GENDER_LETTERS = ({*"MFX"}, {*"GJ"}, {*"MK"}, {*"BG"})
_NUMBERING = re.compile(
    r"^(?:(?:No\.?\s?|[#(（])?\d+(?:番|[\s.)）．、:–-])*|[a-z]\)\s*|[-–*•●○☐□・①-⑳]\s*)(?=\w)"
)
_DAMAGE = re.compile("[\ufffd?]|Ã[\x80-\xbf…†˜]|√|â€")


@lru_cache(maxsize=1024)
def header_role(cell: str) -> str | None:
    """What a header stands over: "full", "first", "middle", "last", "initial" or "other"."""
    text = unicodedata.normalize("NFKC", cell).casefold()
    for attempt in (text, re.sub(r"[(\[].*", "", text)):
        plain = re.sub(r"[\W_]", "", attempt).replace("surname", "last")
        words = _HEADER_WORD.findall(plain)
        if plain in ("initial", "forbokstav"):
            return "initial"
        if "".join(words) == plain and (kinds := {_KINDS[word] for word in words} - {"filler"}):
            if "other" in kinds:
                return "other"
            if {"first", "last"} <= kinds:
                return "full"
            return next((part for part in ("first", "last", "middle") if part in kinds), "full")
    return None


def is_header_text(text: str) -> bool:
    """A header whose columns were lost, as in text from a PDF."""
    roles = [header_role(word) for word in text.split()]
    return sum(map(bool, roles)) >= max(2, len(roles) / 2)


def is_also_a_name(word: str) -> bool:
    return word.casefold() in _ALSO_NAMES


def has_title_word(text: str) -> bool:
    return _TITLE.search(text) is not None


def is_remark(text: str) -> bool:
    """A total, a page number, a date, a comment, or a title such as "Class 3B"."""
    text = unicodedata.normalize("NFKC", text)
    return not is_also_a_name(text) and (
        not any(map(str.isalpha, _SUMMARY.sub("", text)))
        or re.match(r"#(?!\d)|※|©|https?:", text) is not None
        or (has_title_word(text) and not is_wordy(without_numbering(text)))
        or re.search(r"\b(page|side) \d+ ?(of|av|/) ?\d", text, re.IGNORECASE) is not None
    )


def are_genders(cells: list[str]) -> bool:
    found = {cell.upper() for cell in cells if cell and not _GENDER.fullmatch(cell)}
    return any(found <= letters for letters in _GENDER_LETTERS)


def is_wordy(cell: str) -> bool:
    """Letters without the digits and signs of an id, a date or an address."""
    return any(map(str.isalpha, cell)) and not re.search(r"[\d@:：=]", cell)


def is_japanese(text: str) -> bool:
    return re.search("[ぁ-ヿ㐀-鿿\uf900-\ufaffｦ-ﾟ]", text) is not None


def is_kana(text: str) -> bool:
    return re.fullmatch(r"[ぁ-ヿｦ-ﾟ\s]+", text) is not None


def without_numbering(text: str) -> str:
    rest = _NUMBERING.sub("", text)
    return text if re.match(r"\d+[A-Za-z]\b|\d+[年組名人]", text) else rest  # "3B" is a class.


def doubt_about(name: str) -> str:
    """Why a teacher should look at `name`, as a message to translate, or else ""."""
    if _DAMAGE.search(name):
        return N_("Some letters look damaged.")
    if has_title_word(name) or header_role(name) or is_also_a_name(name) or len(name.split()) > 5:
        return N_("This may not be a name.")
    if not is_wordy(name) or re.search(r'[;|/<>()（）\[\]*_+%!、。]|,.*,|^[^"]*"[^"]*$', name):
        return N_("This has digits or signs in it.")
    return ""
