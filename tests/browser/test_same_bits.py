"""Chromium replays a link exactly as the CLI does, through chaos that would magnify one bit."""

import msgspec
import numpy as np

import upswing
from harness import wait_until_ready
from upswing.simulation.stage import layout

# Keeps the frames that the Python worker hands to the page.
EAVESDROP = """
window.replies = [];
window.Worker = class extends Worker {
  constructor(...options) {
    super(...options);
    this.addEventListener("message", ({ data }) => {
      if (data.value?.floats) replies.push([...new Float64Array(data.value.floats.buffer)]);
    });
  }
};
"""


def test_a_link_replays_bit_for_bit(page, site_url, champion):
    # This champion was made for another plant, so on this one it flails for ever.
    document = champion.document
    heavy = type(document.task)(lengths=(0.7, 1.6), masses=(0.5, 3.0))
    flailing = upswing.Champion(msgspec.structs.replace(document, task=heavy))
    link = flailing.link(site_url)
    motion = upswing.load(link).simulate(12)
    assert np.abs(motion["angle2"][-120:]).max() > 1

    page.add_init_script(EAVESDROP)
    page.goto(link)
    wait_until_ready(page)
    fields = layout(document.agent())
    size = fields["size"]
    page.wait_for_function(f"replies.flat().length >= {721 * size}", timeout=90_000)
    frames = np.reshape(page.evaluate("replies.flat()"), (-1, size))[:720]
    np.testing.assert_array_equal(frames[:, 0], motion["x"][1:])
    replayed = frames[:, fields["physical"] : fields["pushes"]]
    np.testing.assert_array_equal(replayed, np.transpose([*motion.values()])[:720, 1:])
