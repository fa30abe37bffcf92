import re
from pathlib import Path

import pytest

from tests.support.text_scenes import play, read_scenes

CASES = [
    pytest.param(scene, microphones == "phones", id=f"{path.stem}: {scene.title} ({microphones})")
    for path in sorted(Path(__file__).with_name("scenes").glob("*.txt"))
    for scene in read_scenes(path)
    for microphones in scene.microphones
]


def described(action, scene):
    """Such as `found dîne (guess)`, `assumed dîne`, `foul root (sentence)` or `found mate+other`."""
    name = action.how if action.name == "found" and action.target and action.how != "heard" else action.name
    subject = action.value or "+".join(action.players)
    if action.name == "found" and scene.targets[0].opening:
        subject = action.target
    return f"{name} {subject}".strip() + f" ({action.why})"


@pytest.mark.parametrize(("scene", "phones"), CASES)
def test_the_referee_rules_as_a_fair_table_would(scene, phones):
    actions = play(scene, phones)
    expected = [] if scene.expected == "nothing" else scene.expected.split("; ")
    ruled = [described(action, scene) for action in actions]
    assert len(ruled) == len(expected), ruled
    for one, wanted in zip(ruled, expected, strict=True):
        assert one == wanted or re.match(f"{wanted} ", one), ruled
    assert all(action.why for action in actions if action.name != "unclear")
