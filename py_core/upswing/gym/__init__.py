"""Every task as a Gymnasium environment. Importing this registers them. See docs/gymnasium.md."""

from upswing.api.extras import needing
from upswing.tasks import TASKS

with needing("gym", "upswing.gym"):
    import gymnasium

_PENDULUMS = ("single", "double", "triple", "torque")

IDS = {
    name: f"upswing/{task.__name__}{'Pendulum' * (name in _PENDULUMS)}-v0"
    for name, task in TASKS.items()
}
"""Each task's id."""

for _name, _id in IDS.items():
    gymnasium.register(
        _id,
        entry_point="upswing.gym.single:Environment",
        vector_entry_point="upswing.gym.vector:VectorEnvironment",
        max_episode_steps=TASKS[_name]().usual_steps(),
        kwargs={"task": _name},
    )
