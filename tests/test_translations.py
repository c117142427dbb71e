import ast
import re
from string import Formatter

import pytest

from dos_edu.i18n import decimal, language, percent
from tools import update_translations as catalogs

UPDATE = "Run python tools/update_translations.py"
SOURCE = catalogs.messages_in_source()
each_language = pytest.mark.parametrize("lang", catalogs.TRANSLATED)

FIRST_GRADE_KANJI = set(
    "一右雨円王音下火花貝学気九休玉金空月犬見五口校左三山子四糸字耳七車手十出女小上森人水正生青夕石赤"
    "千川先早草足村大男竹中虫町天田土二日入年白八百文木本名目立力林六"
)
# What only teachers, older pupils or programmers see.
FOR_READERS = re.compile(
    r"school/(?!paper/pages)|hosts/|maths/|activities/(catalog|questions|start)"
    r"|art/(charts|diagrams|events|piles)|disk|game/bots|time_limit|activities/class_task/questions"
    r"|art/prose|lessons|blocks/(base|charts|check|choice|drill|explorer|readings|simulate|grid|lab|question)|game/moves|i18n|learner/slips"
    r"|blocks/diagrams"
    r"|blocks/(deck|explain|explore|outputs|sharing)"
)
ON_PAPER_FOR_READERS = ("A pair is two", "This pile is", "Pile", "2W is a Wild DOS", "Answer key")


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def placeholders(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name is not None}


@each_language
def test_no_message_is_missing_or_left_over(lang):
    translated = [m for m in catalogs.read_catalog(lang) if all(forms(m.string)) and not m.fuzzy]
    assert {m.id for m in translated if m.id} == {m.id for m in SOURCE if m.id}, UPDATE


@each_language
def test_placeholders_match(lang):
    for message in catalogs.read_catalog(lang):
        if message.id:
            english, translated = forms(message.id), forms(message.string)
            assert placeholders(translated[-1]) == placeholders(english[-1]), message.id
            assert placeholders(translated[0]) <= placeholders(english[-1]), message.id


@each_language
def test_the_compiled_catalog_is_fresh(lang):
    stored = catalogs.catalog_path(lang).with_suffix(".mo").read_bytes()
    assert stored == catalogs.compiled(catalogs.read_catalog(lang)), UPDATE


def test_japanese_for_children_uses_kana_and_first_grade_kanji():
    assert len(FIRST_GRADE_KANJI) == 80
    for message in catalogs.read_catalog("ja"):
        for_children = any(not FOR_READERS.match(path) for path, _ in message.locations)
        if for_children and not str(message.id).startswith(ON_PAPER_FOR_READERS):
            text = "".join(forms(message.string))
            assert set(re.findall(r"[\u4e00-\u9fff]", text)) <= FIRST_GRADE_KANJI, text


def test_every_message_can_be_extracted():
    for path in catalogs.PACKAGE.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") in catalogs.KEYWORDS:
                assert not isinstance(node.args[0], ast.JoinedStr | ast.BinOp), path
                if isinstance(node.args[0], ast.Constant):  # Babel skips calls inside f-strings.
                    assert node.args[0].value in SOURCE, path


def test_numbers_follow_the_language():
    assert (decimal(1234.5), percent(0.25)) == ("1,234.50", "25.0%")
    with language("nb"):
        assert (decimal(1234.5), percent(0.25)) == ("1\u00a0234,50", "25,0\u00a0%")


def test_english_for_children_has_no_card_players_words():
    hard = re.compile(r"\b(shed(s|ding)?|refill\w*|discarded)\b", re.IGNORECASE)
    for_children = [m for m in SOURCE if any(not FOR_READERS.match(p) for p, _ in m.locations)]
    assert [m.id for m in for_children if hard.search(" ".join(forms(m.id)))] == []
