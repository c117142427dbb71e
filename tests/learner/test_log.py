"""A log behaves as the tuple that it stands in for."""

from hypothesis import given
from hypothesis import strategies as st

from dos_edu.learner.answers import Answer
from dos_edu.learner.log import Log


@given(st.lists(st.integers(0, 30), max_size=20), st.slices(10))
def test_logs_that_grew_from_one_another_stay_as_they_were(parents, part):
    logs, tuples = [()], [()]
    for time, parent in enumerate(parents):
        parent = min(parent, len(logs) - 1)
        logs.append(Log.after(logs[parent], Answer(time)))
        tuples.append((*tuples[parent], Answer(time)))
    for log, expected in zip(logs, tuples, strict=True):
        assert (log, log[part]) == (expected, expected[part])
        assert list(reversed(log)) == list(reversed(expected))
        assert not expected or log[-1] == expected[-1]
        for start, other in zip(logs, tuples, strict=True):
            assert Log.begins_with(log, start) == (expected[: len(other)] == other)
