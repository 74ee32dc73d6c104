"""Small things that a visitor does or sees on any page."""

import base64
import io
from pathlib import Path

import numpy as np
from msgspec.structs import replace
from PIL import Image
from playwright.sync_api import expect

expect.set_options(timeout=30_000)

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
    """The main canvas, without what lies over it, as (height, width, RGB)."""
    encoded = stage(page).evaluate("(canvas) => canvas.toDataURL()").partition(",")[2]
    return np.array(Image.open(io.BytesIO(base64.b64decode(encoded))).convert("RGB"), int)


def without_simd(page):
    """Make the site find no WebAssembly SIMD, as on an old browser."""

    def patched(route):
        body = "WebAssembly.validate = () => false;" + route.fetch().text()
        route.fulfill(content_type="text/javascript", body=body)

    page.context.route("**/python.worker*.js", patched)


def accessibility_faults(page):
    page.add_script_tag(path=AXE)
    faults = page.evaluate("axe.run()")["violations"]
    return [(fault["id"], [node["html"] for node in fault["nodes"]]) for fault in faults]


def total(page, label):
    return page.locator(".totals div", has_text=label).locator("dd")


def shared_link(page):
    button(page, "Share").click()
    return page.get_by_label("Champion link").input_value()


def wait_until_solved(page):
    expect(page.locator("body")).to_have_attribute("data-solved", "true", timeout=180_000)


def alike(first, second):
    """Whether two champions are the same in all but the host that made them."""
    a, b = (
        replace(x.document, origin=replace(x.document.origin, host="")) for x in (first, second)
    )
    return a == b
