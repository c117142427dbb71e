"""The words that tell a class list's headers and titles from its names, in three languages."""

import re
import unicodedata

_HEADERS = {
    "full": """name names fullname student students studentname studentsname pupil pupils pupilname
        pupilsname child childname childsname learner learnername displayname lastnamefirstname
        navn namn fulltnavn elev elever elevar elevnavn elevensnavn navnpåelev etternavnfornavn
        氏名 名前 お名前 なまえ おなまえ 姓名 生徒 生徒名 生徒氏名 児童 児童名 児童氏名 学生氏名""",
    "first": """first firstname firstnames givenname givennames forename studentfirstname
        pupilfirstname legalfirstname fornavn fornamn førenamn 名 下の名前 氏名名""",
    "middle": "middle middlename middlenames mellomnavn mellomnamn ミドルネーム",
    "last": """last lastname surname familyname studentlastname pupillastname legallastname
        etternavn etternamn slektsnavn 姓 氏 名字 苗字 みょうじ 氏名姓""",
    "other": """id no nr number studentid class grade year group age email gender birthday dob
        nickname username nummer klasse trinn gruppe alder epost kjønn fødselsdato brukernavn
        番号 出席番号 学年 組 クラス 性別 生年月日 ふりがな フリガナ よみがな""",
}
_ROLES = {word: role for role, words in _HEADERS.items() for word in words.split()}
_TITLE = re.compile(
    r"\b(class|classlist|list|roster|register|grade|year|group|room|school|teacher|students|pupils"
    r"|total|exported|printed|klasse\w*liste|klasse|\w*liste|trinn|gruppe|\w*skole|lærer|elever"
    r"|antall|totalt|sum)\b|名簿|一覧|学校|学級|クラス|担任|合計|年.{1,4}組|[\d年]\s*組|ねん.*くみ",
    re.IGNORECASE,
)
_GENDERS = re.compile("[a-z]|male|female|boy|girl|gutt|jente|[男女][子性]?", re.IGNORECASE)


def header_role(cell: str) -> str | None:
    """Whether a header stands over "full", "first", "middle" or "last" names, or "other" facts."""
    plain = re.sub(r"\((s|漢字)\)", "", unicodedata.normalize("NFKC", cell).casefold())
    return _ROLES.get(re.sub(r"[\W_]", "", plain))


def has_title_word(text: str) -> bool:
    return _TITLE.search(text) is not None


def is_gender(cell: str) -> bool:
    return _GENDERS.fullmatch(cell) is not None


def is_wordy(cell: str) -> bool:
    """Letters without the digits and signs of an id, a date or an address."""
    return any(map(str.isalpha, cell)) and not re.search(r"[\d@:=]", cell)


def is_japanese(text: str) -> bool:
    return re.search("[ぁ-ヿ㐀-鿿豈-﫿ｦ-ﾟ]", text) is not None
