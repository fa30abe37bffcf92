from assistant.hearing.whisper.recogniser import _count_said

TWICE = [" Never", "!", " Never", "!"]


def test_a_repeat_that_takes_no_time_was_not_said():
    assert _count_said(TWICE, [0.3, 0.7, 0.8, 0.82, 0.84]) == 2


def test_a_repeat_that_takes_its_time_is_kept():
    assert _count_said(TWICE, [0.3, 0.7, 0.8, 1.3, 1.4]) == 4
