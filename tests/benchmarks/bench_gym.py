"""Steps a second of the Gymnasium environments, beside Gymnasium's own and MuJoCo's."""

import time

import gymnasium

import upswing.gym  # noqa: F401

COPIES = 1024


def rate(name, copies=0, seconds=0.3):
    """The best of five spans, under random actions drawn beforehand."""
    env = gymnasium.make_vec(name, copies) if copies else gymnasium.make(name)
    actions = [env.action_space.sample() for _ in range(1 if "Inverted" in name and copies else 64)]
    env.reset(seed=0)
    best = 0
    for _ in range(5):
        began, steps = time.perf_counter(), 0
        while time.perf_counter() - began < seconds:
            for action in actions:
                _, _, terminated, truncated, _ = env.step(action)
                if not copies and (terminated or truncated):
                    env.reset()
            steps += len(actions) * (copies or 1)
        best = max(best, steps / (time.perf_counter() - began))
    return best


if __name__ == "__main__":
    for ours, theirs, copies in [
        ("upswing/CartPole-v0", "CartPole-v1", COPIES),
        ("upswing/DoublePendulum-v0", "InvertedDoublePendulum-v5", COPIES),
        ("upswing/CartPole-v0", "CartPole-v1", 0),
        ("upswing/DoublePendulum-v0", "CartPole-v1", 0),
        ("upswing/TorquePendulum-v0", "CartPole-v1", 0),
    ]:
        a, b = rate(ours, copies), rate(theirs, copies)
        print(f"{copies or 1:>5} × {ours}: {a:,.0f}; {theirs}: {b:,.0f}; ratio {a / b:.2f}")
