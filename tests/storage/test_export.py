import json
import subprocess
import sys

import numpy as np

RUN = """
import json, sys, controller
print(json.dumps([controller.Controller().act(state) for state in json.load(sys.stdin)]))
"""


def test_the_python_export_stands_alone_and_gives_the_same_commands(champion, tmp_path):
    (tmp_path / "controller.py").write_text(champion.export(), encoding="utf-8")
    starts = np.random.default_rng(0).uniform(-1, 1, (40, 6)) * [2, 2, 7, 2, 7, 2]
    starts = [*starts.tolist(), *(starts / 2000).tolist()]
    # -S leaves out site-packages, and NumPy with it.
    options = {"cwd": tmp_path, "input": json.dumps(starts), "text": True}
    printed = subprocess.check_output([sys.executable, "-S", "-c", RUN], **options)
    expected = [champion.simulate(0, start)["acceleration"].tolist() for start in starts]
    assert json.loads(printed) == expected
    assert len({command for (command,) in expected}) > 30
