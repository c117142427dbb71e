import pytest

from dos_edu import DosError
from dos_edu.activities.sums.levels import LEVELS
from dos_edu.game.matching import double_matches
from dos_edu.learner.standing import FACTS, Fact
from dos_edu.school.paper.sheets import Sheet, deal_sheets, focus_within, sheet_from_code, written

FOCUS = (Fact(2, 5), Fact(4, 5))


@pytest.mark.parametrize("level", LEVELS)
def test_every_problem_holds_the_sum_in_focus(level):
    for seed, fact in enumerate(focus_within(level, FACTS)):
        for problem in deal_sheets("sums", level, seed=seed, focus=[fact])[0].problems:
            matches = double_matches(problem.hand, problem.center)
            assert fact in {tuple(sorted(match.addends)) for match in matches}
        for gap in deal_sheets("missing-addend", level, seed=seed, focus=[fact])[0].problems:
            assert (gap.center[0].number, gap.given.number in fact) == (fact.total, True)
            assert gap.answers


def test_sums_above_the_level_are_left_out():
    [sheet] = deal_sheets("sums", "to-5", seed=1, focus=FOCUS)
    assert sheet == deal_sheets("sums", "to-5", seed=1)[0]


@pytest.mark.parametrize(
    ("kind", "code", "dealt"),
    [
        ("sums", "SB2-123456-00525312-03", "9★ 5★ 1▲ 2▲ 4▲ 3♥ 10★ 5♥ 8♥"),
        ("missing-addend", "MB2-123456-00525312-25", "9▲ 5★ 6◆ 4◆ 8◆ 7★"),
    ],
)
def test_a_printed_code_keeps_its_problems(kind, code, dealt):
    sheet = sheet_from_code(code)
    assert sheet == Sheet(kind, "to-10", 123456, focus=FOCUS)
    assert " ".join(map(written, sheet.problems[-1].center + sheet.problems[-1].hand)) == dealt
    with pytest.raises(DosError, match="not a sheet's code"):
        sheet_from_code(code.replace("-00", "-01"))
