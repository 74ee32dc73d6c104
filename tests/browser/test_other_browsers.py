"""Firefox, and Chromium set up in other ways."""

import numpy as np
import pytest
from playwright.sync_api import expect, sync_playwright

import upswing
from build_tools.browsers import system_firefox
from harness import launch_chromium, wait_until_ready
from visitor import alike, button, picture, wait_for_stage


@pytest.mark.skipif(not system_firefox(), reason="Firefox is not on PATH")
def test_the_main_flow_in_firefox(site_url):
    options = {"channel": "moz-firefox", "executable_path": system_firefox()}
    with sync_playwright() as playwright, playwright.firefox.launch(**options) as firefox:
        page = firefox.new_page()
        page.goto(site_url + "#/evolve?seed=21&until=solved")
        wait_until_ready(page)
        button(page, "Evolve").click()
        page.wait_for_selector("body[data-solved=true]", timeout=180_000)
        button(page, "Share").click()
        link = page.get_by_label("Champion link").input_value()
        assert alike(upswing.load(link), upswing.train("double", seed=21).champion)
        page.close()

        friend = firefox.new_page()
        friend.goto(link)
        expect(friend.get_by_text("A shared champion", exact=True)).to_be_visible()
        wait_for_stage(friend, "upSeconds > 1")
        friend.get_by_role("link", name="Chaos").click()
        button(friend, "Release 4,000").click()
        expect(friend.get_by_text("4,000 pendulums")).to_be_visible()
        wait_for_stage(friend, "simSeconds > 1.5")
        assert np.ptp(picture(friend)[:, :, 1]) > 100
        friend.get_by_role("link", name="Play").click()
        expect(friend.get_by_text("You have the cart")).to_be_visible()


def test_trails_fade_to_nothing_on_a_gpu_canvas(site_url):
    gpu = "--use-angle=swiftshader", "--ignore-gpu-blocklist", "--enable-gpu-rasterization"
    with launch_chromium(*gpu) as chromium:
        page = chromium.new_page(viewport={"width": 600, "height": 600})
        # The drag soon stops them, hanging, after a fall through the canvas's right half.
        page.goto(site_url + "#/chaos?count=300&spread=0.1&links=1&drag=5&trail=2&time_scale=3")

        def colours_on_the_right():
            pixels = picture(page)
            return np.unique(pixels[:, pixels.shape[1] // 2 + 20 :].reshape(-1, 3), axis=0)

        wait_for_stage(page, "simSeconds > 0.5")
        assert len(colours_on_the_right()) > 20
        wait_for_stage(page, "simSeconds > 9")
        assert colours_on_the_right().tolist() == [[0x10, 0x14, 0x1C]]


def test_a_browser_whose_language_is_not_a_language_tag(site_url):
    with launch_chromium() as chromium:
        page = chromium.new_page()
        page.add_init_script("Object.defineProperty(Navigator.prototype, 'language', {value: 'C'})")
        page.goto(site_url)
        expect(button(page, "Evolve")).to_be_visible()
