from pathlib import Path

import pytest

from benchmarks.arena_tutor import make

SHARED = Path(__file__).resolve().parents[3] / "shared"


@pytest.mark.skipif(not (SHARED / "arena").is_dir(), reason="the arena is in ../shared, which is absent")
def test_a_first_simulated_class_learns_faster_than_under_the_band_rule(monkeypatch):
    monkeypatch.syspath_prepend(SHARED)
    from arena.score import rival_outcomes, speedups, teach
    from arena.worlds import Misconceptions

    world = Misconceptions(0)
    taught = teach(world, make(world.course, 0), range(30), train=True)
    assert taught.mastery >= 0.88
    assert taught.stuck == 0
    assert speedups(rival_outcomes(world, range(30)), taught)["bands"] >= 1.25
