"""The Chaos page, judged by what it draws."""

import re

import numpy as np
from PIL import Image
from playwright.sync_api import expect

from harness import wait_until_ready
from upswing.simulation.chaos import Chaos
from visitor import accessibility_faults, button, picture, stage, wait_for_stage, without_simd

GROUND = [0x10, 0x14, 0x1C]


def frozen_at(page, seconds):
    """Freeze as soon as the clock passes `seconds`. Returns the time and the bare canvas."""
    button(page, "Freeze").evaluate(
        """async (freeze, seconds) => {
          const { dataset } = document.querySelector("canvas[data-sim-seconds]");
          while (dataset.simSeconds < seconds) await new Promise(requestAnimationFrame);
          freeze.click();
        }""",
        seconds,
    )
    pixels, now = picture(page), float(stage(page).get_attribute("data-sim-seconds"))
    button(page, "Move").click()
    return now, pixels


def inked(pixels):
    return np.abs(pixels - GROUND).sum(2) > 0


def test_three_pendulums_agree_where_python_says_and_then_part(page, site_url, engine):
    page.goto(site_url + "#/chaos?trail=0.05&time_scale=2")
    chaos = Chaos()
    for moment, together in ((1, True), (13, False)):
        wait_for_stage(page, "simSeconds > 0")
        seconds, pixels = frozen_at(page, moment)
        start = chaos.start(np.arange(3))
        tips = engine.run(chaos.call(start, round(seconds * chaos.rate))).state[2:4, 0].T
        height, width, _ = pixels.shape
        places = np.round([width / 2, height / 2] + tips * [1, -1] * height / 4.24).astype(int)
        assert all(inked(pixels)[y - 2 : y + 3, x - 2 : x + 3].all() for x, y in places)
        assert (np.ptp(places, axis=0).max() <= 1) == together
    assert float(page.locator(".lyapunov").inner_text().split()[0]) > 0.8
    assert abs(float(page.locator("[data-drift]").get_attribute("data-drift"))) < 1e-4
    assert accessibility_faults(page) == []

    button(page, "XPBD").click()
    expect(page.locator("[data-drift]")).to_have_text(re.compile(r"−[1-9]\d\.\d%"))


def test_thousands_of_trails_spread_in_colour_and_can_be_saved(page, site_url):
    page.goto(site_url + "#/chaos?time_scale=2")
    wait_until_ready(page)
    button(page, "Release 4,000").click()
    expect(page.get_by_text("4,000 pendulums")).to_be_visible()
    button(page, "Restart").click()
    wait_for_stage(page, "simSeconds < 1")
    early, late = (frozen_at(page, seconds)[1] for seconds in (2, 12))
    assert 0 < 10 * inked(early).sum() < inked(late).sum()
    assert (
        min((late[..., 0] > late[..., 2] + 40).sum(), (late[..., 2] > late[..., 0] + 40).sum())
        > 1000
    )

    with page.expect_download() as saved:
        button(page, "Save PNG").click()
    assert inked(np.array(Image.open(saved.value.path()).convert("RGB"), int)).mean() > 0.1
    button(page, "Record").click()
    page.wait_for_timeout(1500)
    with page.expect_download() as saved:
        button(page, "Stop and save").click()
    clip = saved.value.path().read_bytes()
    assert (clip[:4], len(clip) > 20_000) == (b"\x1aE\xdf\xa3", True)

    button(page, "Freeze").click()
    button(page, "Light theme").click()
    button(page, "Full screen").click()
    page.wait_for_function("document.querySelector('.stage:fullscreen canvas')?.height == 800")
    white = (picture(page) == 255).all(2)
    assert white[:20].all()
    assert 0.1 < 1 - white.mean() < 0.5


def test_dragging_sets_the_pose_in_the_address_and_bad_values_are_named(page, site_url):
    page.goto(site_url + "#/chaos?count=4k&gravity=-3&palete=ice&lengths=1,1,1&drag=0.1")
    for words in ("count must be", "gravity must be", "Did you mean palette", "lengths has 3"):
        expect(page.get_by_role("alert")).to_contain_text(words)
    wait_for_stage(page, "simSeconds > 0.5")

    page.goto(site_url + "#/chaos?links=1")
    expect(page.get_by_role("alert")).to_have_count(0)
    box = stage(page).bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.mouse.move(x + 100, y)
    page.mouse.down()
    page.mouse.move(x - 100, y - 100, steps=4)
    page.mouse.up()
    expect(page).to_have_url(re.compile(r"links=1&angles=-4[45]"))


def test_every_slider_at_its_ends_leaves_the_page_running_and_saying_when_it_is_slow(
    page, site_url
):
    page.goto(site_url + "#/chaos")
    page.get_by_text("Settings", exact=True).click()
    for key in ("Home", "End"):
        for name in ("links", "spread", "gravity", "drag", "time scale", "trail", "count"):
            page.get_by_role("slider", name=name, exact=True).press(key)
    for name, key in (("lengths, link 5", "Home"), ("masses, link 1", "End")):
        page.get_by_role("slider", name=name).press(key)
    expect(page).to_have_url(re.compile("masses=10"))
    expect(page.get_by_text("250,000 pendulums")).to_be_visible()
    expect(page.get_by_text("cannot keep up")).to_be_visible()
    wait_for_stage(page, "simSeconds > 0.002 && simSeconds < 1")
    assert "NaN" not in page.inner_text("main")
    expect(page.get_by_role("alert")).to_have_count(0)


def test_a_swarm_is_handed_to_a_champion(page, site_url):
    page.goto(site_url + "#/chaos?time_scale=4")
    wait_until_ready(page)
    button(page, "Swarm").click()
    expect(page.locator(".caption strong")).to_have_text(re.compile(r"^\d\d? of 2,000 up"))
    button(page, "Hand them to the champion").click()
    expect(page.locator(".caption strong")).to_have_text(
        re.compile(r"^(1,9[6-9]\d|2,000) of 2,000")
    )


def test_a_hidden_tab_stops_and_comes_back_without_a_jump(page, site_url):
    # A hidden tab is given no frames. Playwright's tabs are never hidden, so they are withheld.
    page.add_init_script("""
      const ask = requestAnimationFrame;
      window.requestAnimationFrame = (draw) =>
        ask((now) => (window.withheld ? withheld.push(draw) : draw(now)));
    """)
    page.goto(site_url + "#/chaos?count=4000")
    wait_for_stage(page, "simSeconds > 0.5")
    before, after = stage(page).evaluate("""async ({ dataset }) => {
      const waiting = (window.withheld = []);
      const before = +dataset.simSeconds;
      await new Promise((resolve) => setTimeout(resolve, 2000));
      window.withheld = null;
      waiting.forEach(requestAnimationFrame);
      for (let i = 0; i < 3; i++) await new Promise(requestAnimationFrame);
      return [before, +dataset.simSeconds];
    }""")
    assert 0 <= after - before < 0.2
    wait_for_stage(page, f"simSeconds > {after + 0.5}")


def test_without_simd_numpy_moves_the_same_pendulums(page, site_url):
    without_simd(page)
    page.goto(site_url + "#/chaos?count=50&time_scale=0.5")
    wait_for_stage(page, "simSeconds > 0.5")
    expect(page.get_by_text("no WebAssembly SIMD")).to_be_visible()
    assert inked(picture(page)).sum() > 100
