"""Named sets of settings: the sources' own, and lessons to be drawn from them."""

from collections.abc import Mapping
from typing import NamedTuple

from upswing.errors import UpswingError
from upswing.learners import LEARNERS
from upswing.settings import choose
from upswing.tasks import TASKS
from upswing.tasks.pendulum import Pendulum


class Preset(NamedTuple):
    """Whatever else is asked for overrules these, the task and the learner included."""

    title: str
    story: str
    task: str
    learner: str
    values: Mapping[str, object]

    def values_for(self, learner: str) -> dict[str, object]:
        """Its learner's own settings mean nothing, or something else, to another."""
        foreign = LEARNERS[self.learner].__struct_fields__ if learner != self.learner else ()
        return {name: value for name, value in self.values.items() if name not in foreign}


_VIDEO = {
    "population": 1000,
    "activation": "relu",
    "starts": "hanging",
    "episode_seconds": 10,
    "selection": 0.05,
    "mutation": 0.4,
    "new_link": 4,
    "new_node": 0.02,
    "patience": 150,
    "curriculum": "adaptive",
    "milestone": "minute",
    "until": "milestone",
}
_PUBLISHED_RULES = {
    "population": 1000,
    "episodes": 1,
    "episode_seconds": 60,
    "rules": "video",
    "activation": "relu",
    "survivors": 0.35,
    "new_node": 0.05,
    "new_link": 0.8,
    "max_nodes": 30,
    "sensors": "video",
    "control": "speed",
    "max_acceleration": 960,  # from full speed to full reverse in one step: no limit at all
    "gravity": 10,
    "integrator": "xpbd",
    "starts": "hanging",
    "end_stops": "stop",
    "patience": 0,
}
_LESSON = _PUBLISHED_RULES | {"episode_seconds": 10, "generations": 300, "until": "finished"}
_HA = {
    "sensors": "angles",
    "control": "speed",
    "score": "balance-swing",
    "starts": "hanging",
    "episodes": 1,
    "episode_seconds": 20,
    "units": 4,
    "selection": 0.2,
    "mutation": 0.2,
    "noise": 0.02,
    "patience": 0,
    "generations": 1000,
}

_VARIANTS = {
    ("video", "swinger"): Preset(
        "The video's network",
        "512 hidden neurons each for the actor and the critic, as in the web-swinging video.",
        "swinger",
        "ppo",
        {"neurons": 256, "layers": 2, "learning_rate": 0.001, "discount": 0.975, "polish": 1000},
    )
}

PRESETS = {
    "video": Preset(
        "The video, made to work",
        "A thousand empty networks grow while gravity rises and the air thins.",
        "double",
        "grow",
        _VIDEO,
    ),
    "video-original": Preset(
        "The video, as published",
        "Its own rules and numbers. Expect hours, and perhaps a stall.",
        "double",
        "grow",
        _VIDEO | _PUBLISHED_RULES | {"score": "published", "curriculum": "video", "target": 8},
    ),
    "video-no-curriculum": Preset(
        "Lesson: no curriculum",
        "Paid only for time up at full gravity, it learns to spin through the top.",
        "double",
        "grow",
        _LESSON | {"score": "time-up"},
    ),
    "video-single": Preset(
        "Lesson: one link",
        "The video's warm-up: empty networks grow until they hold a single pendulum.",
        "single",
        "grow",
        {"milestone": "minute", "until": "milestone"},
    ),
    "video-jerky": Preset(
        "Lesson: a jerky score",
        "Paid only for time up, the cart may shake as it likes. Watch its output.",
        "single",
        "grow",
        _LESSON | {"score": "time-up"},
    ),
    "video-smooth": Preset(
        "Lesson: a smooth score",
        "The same run, but time up is divided by the change of output. Watch it calm down.",
        "single",
        "grow",
        _LESSON | {"score": "smooth"},
    ),
    "robust": Preset(
        "For a real rig",
        "Trains with a step of delay, noisy sensors, and masses and lengths that are off.",
        "double",
        "es",
        {"delay": 1, "sensor_noise": 0.005, "rate_noise": 0.05, "model_error": 0.1},
    ),
    "esp-original": Preset(
        "ESP, after David Ha",
        "Two recurrent subnetworks with five inputs evolve apart. A reconstruction.",
        "double",
        "esp",
        _HA | {"members": 50, "trials": 5, "parents": "survive", "cooling": 1, "burst_after": 10},
    ),
    "esp-contrast": Preset(
        "Lesson: the same without ESP",
        "A plain genetic algorithm, on the same network and fitness. Watch its diversity.",
        "double",
        "ga",
        _HA | {"network": "team", "population": 250, "elites": 50},
    ),
}


def preset_for(name: str, task: str) -> Preset:
    """Find a preset. One name may mean something else for a task from another source."""
    usual = choose("preset", name, PRESETS)
    if (name, task) not in _VARIANTS and not issubclass(TASKS[task], Pendulum):
        raise UpswingError(f"The preset {name} is for a pendulum on a cart, not for {task}.")
    return _VARIANTS.get((name, task), usual)


def every_preset() -> list[tuple[str, Preset]]:
    """List them all, with their names."""
    return [*PRESETS.items(), *((name, preset) for (name, _), preset in _VARIANTS.items())]
