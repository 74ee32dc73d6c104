"""Small runs of every learner, and of every kind of policy."""

import upswing

_SMALL = {"episodes": 2, "episode_seconds": 1}
_GROWING = {**_SMALL, "population": 21, "new_node": 0.5}
_ENDLESS = {"until": "finished", "polish": 1000}

BRIEF = {
    "es": ("double", {**_SMALL, "population": 37, "pushes": 3}),
    "ga": ("double", {**_SMALL, "population": 37, "curriculum": "video", "target": 0.1}),
    "grow": ("double", {**_GROWING, "curriculum": "adaptive", "patience": 9}),
    "neat": ("single", {**_GROWING, "recurrent": "on"}),
    "esp": ("single", {**_SMALL, "members": 10, "trials": 2, "units": 2, "burst_after": 2}),
    "cma": ("torque", {**_SMALL, "population": 8, "units": 2}),
    "random": ("cartpole", _ENDLESS),
    "hill-climb": ("cartpole", _ENDLESS),
    "anneal": ("cartpole", _ENDLESS),
    "q-learning": ("cartpole", _ENDLESS),
    "ppo": ("single", {"copies": 9, "neurons": 14, "minibatch": 64}),
}
"""Each learner that trains, with a task and settings on which it does not soon stop."""

KINDS = {
    "mirror": ("es",),
    "neurons": ("cma", "two-pole-hidden"),
    "team": ("esp",),
    "grown": ("neat",),
    "linear": ("lqr", "double"),
    "pid": ("pid", "cartpole"),
    "boxes": ("q-learning",),
    "layers": ("ppo", "swinger"),
}


def brief(learner, task=None, **settings):
    task, own = (task, {}) if task else BRIEF[learner]
    if task == "swinger":
        own = {"copies": 8, "neurons": 14}
    return upswing.train(task, learner, **own | settings)
