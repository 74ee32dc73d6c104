"""PPO on the cart-pole beside Stable-Baselines3's, on one core; and that library on our own env.

It needs `pip install stable-baselines3`, which brings PyTorch and so is left out of `.venv`.
"""

import json
import re
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

import numpy as np
import torch
from stable_baselines3 import PPO
from stable_baselines3.common.env_util import make_vec_env
from stable_baselines3.common.evaluation import evaluate_policy

import upswing
from upswing.training import recipe_from

ROOT = Path(__file__).parents[2]
SEEDS, BUDGETS = range(9001, 9011), (5, 10, 20, 40)  # updates
OURS = recipe_from("cartpole", "ppo", {}).learner
BATCH = OURS.copies * OURS.batch_steps


def ours(seed, until):
    """Return a whole command's steps a second, and the latest actor's mean after each budget."""
    flags = f"--seed {seed} --until {until} --workers 1 --json"
    command = [sys.executable, "-c", "from upswing.cli import main; main()", "train", "cartpole"]
    with tempfile.TemporaryDirectory() as out:
        command += ["--learner", "ppo", "--out", out, *flags.split()]
        summary = json.loads(subprocess.check_output(command, stderr=subprocess.DEVNULL))
    histories = (
        upswing.train("cartpole", "ppo", seed=seed, generations=n, until="finished").history
        for n in BUDGETS
    )
    means = [history[-1].validation["mean_steps"] for history in histories]
    return summary["steps"] / summary["seconds"], *means


def theirs(seed, **others):
    shape = {"net_arch": [OURS.neurons] * OURS.layers, "activation_fn": torch.nn.ReLU}
    same = {"n_steps": OURS.batch_steps, "batch_size": OURS.minibatch, "n_epochs": OURS.epochs}
    same |= {"learning_rate": OURS.learning_rate, "gamma": OURS.discount, "policy_kwargs": shape}
    envs = make_vec_env("CartPole-v1", OURS.copies, seed)
    model = PPO("MlpPolicy", envs, seed=seed, **same, **others)
    judge, seconds, means = make_vec_env("CartPole-v1", 50, 0), 0, []
    for budget in BUDGETS:
        began = time.perf_counter()
        model.learn(budget * BATCH - model.num_timesteps, reset_num_timesteps=False)
        seconds += time.perf_counter() - began
        means.append(evaluate_policy(model, judge, 50)[0])
    return model.num_timesteps / seconds, *means


SIDES = {
    "ours, to finished": partial(ours, until="finished"),
    "ours, to solved": partial(ours, until="solved"),
    "theirs, with their clip and lambda": theirs,
    "theirs, with ours": partial(theirs, clip_range=OURS.clip, gae_lambda=OURS.gae_lambda),
}

if __name__ == "__main__":
    torch.set_num_threads(1)
    print(f"Steps a second, and mean steps after {[n * BATCH for n in BUDGETS]} steps (medians)")
    rows = [
        [side(seed) for side in SIDES.values()] for seed in SEEDS
    ]  # in turn, to share the noise
    for name, medians in zip(SIDES, np.median(rows, 0), strict=True):
        print(name, medians.round().tolist(), flush=True)
    page = (ROOT / "docs/gymnasium.md").read_text(encoding="utf-8")
    print("The documented example's mean and deviation:")
    exec(re.findall(r"```python\n(.*?)```", page, re.DOTALL)[-1])
