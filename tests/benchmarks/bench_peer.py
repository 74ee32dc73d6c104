"""PPO on the cart-pole beside Stable-Baselines3's, on one core; and that library on our own env.

It needs `pip install stable-baselines3`, which brings PyTorch and so is left out of `.venv`.
"""

import json
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import torch
from stable_baselines3 import PPO
from stable_baselines3.common.env_util import make_vec_env
from stable_baselines3.common.evaluation import evaluate_policy

import upswing
from upswing.training import recipe_from

ROOT = Path(__file__).parents[2]
SEEDS, BUDGETS = range(9001, 9006), (10, 20, 40)  # updates
OURS = recipe_from("cartpole", "ppo", {}).learner
BATCH = OURS.copies * OURS.batch_steps


def ours(seed):
    """Return the CLI's steps a second, and its latest actor's mean steps after each budget."""
    flags = f"--seed {seed} --generations {BUDGETS[-1]} --until finished --workers 1 --json"
    command = [sys.executable, "-c", "from upswing.cli import main; main()", "train", "cartpole"]
    with tempfile.TemporaryDirectory() as out:
        command += ["--learner", "ppo", "--out", out, *flags.split()]
        alone = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
        summary = json.loads(subprocess.check_output(command, env=alone, stderr=subprocess.DEVNULL))
    histories = (
        upswing.train("cartpole", "ppo", seed=seed, generations=n, until="finished").history
        for n in BUDGETS
    )
    return summary["steps"] / summary["seconds"], *(
        h[-1].validation["mean_steps"] for h in histories
    )


def theirs(seed):
    shape = {"net_arch": [OURS.neurons] * OURS.layers, "activation_fn": torch.nn.ReLU}
    same = {"n_steps": OURS.batch_steps, "batch_size": OURS.minibatch, "n_epochs": OURS.epochs}
    same |= {"learning_rate": OURS.learning_rate, "gamma": OURS.discount, "policy_kwargs": shape}
    model = PPO("MlpPolicy", make_vec_env("CartPole-v1", OURS.copies, seed), seed=seed, **same)
    judge, seconds, means = make_vec_env("CartPole-v1", 50, 0), 0, []
    for budget in BUDGETS:
        began = time.perf_counter()
        model.learn(budget * BATCH - model.num_timesteps, reset_num_timesteps=False)
        seconds += time.perf_counter() - began
        means.append(evaluate_policy(model, judge, 50)[0])
    return model.num_timesteps / seconds, *means


if __name__ == "__main__":
    torch.set_num_threads(1)
    print(f"Steps a second, and mean steps after {[n * BATCH for n in BUDGETS]} steps (medians)")
    for side in (ours, theirs):
        columns = zip(*map(side, SEEDS), strict=True)
        print(side.__name__, [round(statistics.median(column)) for column in columns], flush=True)
    page = (ROOT / "docs/gymnasium.md").read_text(encoding="utf-8")
    print("The documented example's mean and deviation:")
    exec(re.findall(r"```python\n(.*?)```", page, re.DOTALL)[-1])
