"""Small things that a visitor does or sees on any page."""

import io
from pathlib import Path

import numpy as np
from PIL import Image

AXE = Path(__file__).parents[2] / "web/node_modules/axe-core/axe.min.js"


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def stage(page):
    return page.locator("canvas[data-sim-seconds]").first


def wait_for_stage(page, condition, seconds=60):
    """Wait for a condition on the main canvas's data attributes, such as "simSeconds > 2"."""
    names = "{simSeconds, upSeconds}"
    data = "document.querySelector('canvas[data-sim-seconds]')?.dataset ?? {}"
    page.wait_for_function(f"(({names}) => {condition})({data})", timeout=seconds * 1000)


def picture(page):
    """The main canvas as (height, width, RGB)."""
    return np.array(Image.open(io.BytesIO(stage(page).screenshot())).convert("RGB"), int)


def accessibility_faults(page):
    page.add_script_tag(path=AXE)
    faults = page.evaluate("axe.run()")["violations"]
    return [(fault["id"], [node["html"] for node in fault["nodes"]]) for fault in faults]
