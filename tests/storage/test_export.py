"""Each export is run where it is meant to be, against the champion's own replay."""

import json
import shutil
import subprocess
import sys
from functools import cache

import gymnasium
import numpy as np
import onnxruntime
import pytest

import upswing
from tests.brief import KINDS, brief
from upswing.storage import csv_text

NAME = 'Ünï """ \\ */ ??/ \'); import os #'
PYTHON = """
import json, sys, controller
acting = controller.Controller()
print(json.dumps([controller.NAME, [acting.act(state) for state in json.load(sys.stdin)]]))
"""
C = r"""
#include <stdio.h>
#include "controller.c"
int main(void)
{
    upswing_controller controller = {{0}};
    double state[UPSWING_STATES], command[UPSWING_COMMANDS];
    puts(UPSWING_NAME);
    for (;;) {
        for (int i = 0; i < UPSWING_STATES; i++) if (scanf("%lf", state + i) != 1) return 0;
        upswing_act(&controller, state, command);
        for (int i = 0; i < UPSWING_COMMANDS; i++) printf("%.17g ", command[i]);
    }
}
"""


@cache
def replayed(kind):
    champion = brief(*KINDS[kind], generations=6, name=NAME).champion
    assert champion.document.policy.name == kind
    task, motion = champion.document.task, champion.simulate(3)
    states, commands = (
        np.array([motion[n] for n in ns]).T for ns in (task.state_names(), task.commands())
    )
    assert len(np.unique(commands)) > 1
    return champion, states, commands


def in_python(champion, states, folder):
    (folder / "controller.py").write_text(champion.export(), encoding="utf-8")
    options = {"cwd": folder, "input": json.dumps(states.tolist()), "text": True}
    # -S leaves out site-packages, and NumPy with it.
    return json.loads(subprocess.check_output([sys.executable, "-S", "-c", PYTHON], **options))


@pytest.mark.parametrize("kind", KINDS)
def test_python_stands_alone_and_gives_the_replays_commands(kind, tmp_path):
    champion, states, expected = replayed(kind)
    name, commands = in_python(champion, states, tmp_path)
    assert name == NAME
    assert commands[0] == expected[0].tolist()
    np.testing.assert_allclose(commands, expected, atol=1e-8)


@pytest.mark.skipif(not shutil.which("gcc"), reason="needs gcc")
@pytest.mark.parametrize("kind", KINDS)
def test_c99_gives_the_same_bits_as_python(kind, tmp_path):
    champion, states, _ = replayed(kind)
    (tmp_path / "controller.c").write_text(champion.export("c"), encoding="utf-8")
    (tmp_path / "main.c").write_text(C)
    strict = "gcc -std=c99 -pedantic -Wall -Wextra -Werror main.c -o main -lm"
    subprocess.run(strict.split(), cwd=tmp_path, check=True)
    given = " ".join(map(repr, states.ravel().tolist()))
    printed = subprocess.check_output([tmp_path / "main"], input=given, encoding="utf-8")
    name, numbers = printed.split("\n")
    assert name == NAME
    assert (
        list(map(float, numbers.split()))
        == np.ravel(in_python(champion, states, tmp_path)[1]).tolist()
    )


@pytest.mark.parametrize("kind", KINDS)
def test_onnx_gives_the_replays_commands(kind):
    champion, states, expected = replayed(kind)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(champion.export("onnx"), options)
    size = champion.document.policy.memory
    memory = [np.zeros((2, size))] * bool(size)
    for state, command in zip(states[:40], expected, strict=False):
        given = dict(zip(["state", "memory"], [np.array([state, state]), *memory], strict=False))
        commands, *memory = session.run(None, given)
        np.testing.assert_allclose(commands, [command, command], atol=1e-8)


@pytest.mark.parametrize("learner", ["random", "hill-climb", "anneal", "ga", "q-learning"])
def test_an_exported_cart_pole_scores_475_in_gymnasium(learner):
    scope, env = {}, gymnasium.make("CartPole-v1")
    exec(upswing.train("cartpole", learner, actions="two", seed=3).champion.export(), scope)
    steps = 0
    for seed in range(20):
        (state, _), controller, over = env.reset(seed=seed), scope["Controller"](), False
        while not over:
            state, _, *ends, _ = env.step({-10: 0, 10: 1}[controller.act(state)[0]])
            steps, over = steps + 1, any(ends)
    assert steps / 20 >= 475


def test_text_is_never_a_formula_in_csv():
    cells = np.array(["=1+1", "a,b", -1.5, None], object)
    assert csv_text({"x": cells, "y": np.arange(4)}) == 'x,y\n\'=1+1,0\n"a,b",1\n-1.5,2\n,3\n'
