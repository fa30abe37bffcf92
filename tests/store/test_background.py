import os

import pytest

from assistant.store.background import BackgroundFetch, remember_answer, remembered_answer
from assistant.store.models import installed
from tests.store.test_command import models
from tests.support.virtual_audio import wait_until


def outcome(fetch):
    wait_until(lambda: fetch.poll().stage in ("ready", "failed"))
    return fetch.poll()


@pytest.mark.slow
def test_a_fetch_shows_progress_at_low_priority_and_a_later_one_resumes_it(publisher):
    publisher.offer("small", "stalling")
    first = BackgroundFetch("small")
    wait_until(lambda: first.poll().share)
    assert first.poll().stage == "downloading"
    assert os.getpriority(os.PRIO_PROCESS, first._process.pid) == 19
    first.close()
    assert installed("small") is None

    publisher.offer("small", "honest")

    assert outcome(BackgroundFetch("small")).stage == "ready"
    assert installed("small") and publisher.asked[-1][1] > 0


@pytest.mark.slow
def test_a_failure_comes_back_with_its_cause(publisher):
    publisher.offer("small", "refusing")

    assert "answered 403" in outcome(BackgroundFetch("small")).error.cause


def test_the_answer_is_kept_and_removing_the_model_withdraws_it(publisher):
    publisher.offer("large", "honest", on_request=True)
    assert remembered_answer("large") is None
    remember_answer("large", True)
    assert remembered_answer("large") is True

    models("remove", "large")

    assert remembered_answer("large") is False
