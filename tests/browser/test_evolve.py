"""The Evolve page, used as a visitor would."""

import io
import json
import re

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

import upswing
from harness import wait_until_ready
from visitor import (
    accessibility_faults,
    alike,
    button,
    picture,
    shared_link,
    stage,
    total,
    wait_for_stage,
    wait_until_solved,
    without_simd,
)


def test_evolve_from_scratch_share_and_see_it_held_in_a_new_browser(new_page, site_url):
    page = new_page()
    page.goto(site_url + "#/evolve?task=double&seed=21")
    wait_until_ready(page)
    expect(page.locator("body")).to_have_attribute("data-solved", "false")
    button(page, "Evolve").click()
    wait_until_solved(page)
    button(page, "Pause").click()
    link = shared_link(page)
    assert len(link) < 2000
    assert link.startswith(site_url)

    friend = new_page()
    friend.goto(link)
    wait_until_solved(friend)
    expect(friend.get_by_text("A shared champion", exact=True)).to_be_visible()
    champion = upswing.load(link)
    figures = champion.document.task.figures(champion.evaluate())
    expect(friend.locator(".results .value")).to_have_text([figure.value for figure in figures])
    wait_for_stage(friend, "upSeconds > 5")

    friend.goto(upswing.load("cartpole").link(site_url))
    expect(friend.get_by_label("Task")).to_have_value("cartpole")
    button(friend, "Evolve").click()
    expect(friend.locator(".caption")).to_contain_text("Solved in")
    expect(button(friend, "Evolve")).to_be_visible()
    friend.get_by_label("Task").select_option("torque")
    expect(friend.locator(".network")).to_have_attribute("aria-label", re.compile("torque"))
    button(friend, "Report card").click()
    expect(friend.locator(".robustness rect")).to_have_count(24 * 24)
    assert accessibility_faults(friend) == []


def test_the_genetic_algorithm_is_one_click_away_and_shows_its_breeding(page, site_url):
    page.goto(site_url + "#/evolve?seed=8&until=solved")
    wait_until_ready(page)
    page.get_by_label("Learner").select_option("ga")
    assert "learner=ga" in page.url
    for generation in (1, 2):
        button(page, "Step").click()
        expect(page.get_by_text(f"How generation {generation} bred")).to_be_visible()
    expect(page.locator(".ranking rect")).to_have_count(192)
    expect(page.locator(".ranking .first")).to_have_count(1)
    for kind in ("first", "second", "mutated"):
        assert page.locator(".genome").last.locator(f".{kind}").count() > 0
    assert accessibility_faults(page) == []

    button(page, "Resume").click()
    wait_until_solved(page)
    # Stepping and pausing change nothing, and neither does the host.
    assert alike(upswing.load(shared_link(page)), upswing.train("double", "ga", seed=8).champion)


def test_pause_replay_and_restart(page, site_url):
    page.goto(site_url + "#/evolve?seed=3")
    button(page, "Evolve").click()  # before Python is ready
    wait_until_solved(page)
    button(page, "Pause").click()
    expect(button(page, "Resume")).to_be_visible()
    paused_at = page.locator(".totals").inner_text()

    page.get_by_label("Replay").fill("0")
    expect(page.locator(".timeline")).to_contain_text("generation 1")
    wait_for_stage(page, "simSeconds < 1")
    wait_for_stage(page, "simSeconds > 3 && upSeconds == 0")
    page.get_by_label("Replay").press("End")
    wait_for_stage(page, "upSeconds > 1")
    assert page.locator(".totals").inner_text() == paused_at

    before = total(page, "Generation").inner_text()
    button(page, "Resume").click()
    expect(total(page, "Generation")).not_to_have_text(before)
    button(page, "Restart").click()
    expect(page.locator("body")).to_have_attribute("data-solved", "false")
    wait_until_solved(page)
    expect(page.locator(".runs li")).to_have_count(2)
    expect(page.locator(".runs li").last).to_contain_text("Solved")
    page.goto(shared_link(page))
    expect(page.get_by_text("A shared champion", exact=True)).to_be_visible()

    page.get_by_label("Task").select_option("single")
    expect(page.locator(".network")).not_to_have_attribute("aria-label", re.compile("θ₂"))
    assert upswing.load(shared_link(page)) == upswing.load("single")


def test_dragging_a_link_knocks_it_over_and_it_gets_back_up(page, site_url):
    page.goto(site_url)
    wait_until_ready(page)
    wait_for_stage(page, "upSeconds > 2")
    box = stage(page).bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.mouse.move(x, y - 0.4 * box["height"])
    page.mouse.down()
    page.mouse.move(x + 150, y + 60, steps=10)
    wait_for_stage(page, "upSeconds == 0")
    page.wait_for_timeout(500)
    page.mouse.up()
    wait_for_stage(page, "upSeconds > 2")
    stage(page).press("ArrowLeft")
    wait_for_stage(page, "upSeconds == 0")


def test_the_clip_plays_without_python_and_a_failed_load_can_be_retried(page, site_url):
    page.context.route("**/stdlib.bin", lambda route: route.fulfill(status=404))
    page.goto(site_url)
    expect(page.get_by_role("alert")).to_contain_text("stdlib.bin: the server answered 404")
    expect(page.locator("body")).to_have_attribute("data-engine", "failed")
    wait_for_stage(page, "simSeconds > 0.3")
    first = picture(page)
    wait_for_stage(page, "upSeconds > 0.5")
    assert np.abs(picture(page) - first).mean() > 0.5

    page.context.unroute("**/stdlib.bin")
    button(page, "Retry").click()
    expect(page.get_by_role("progressbar")).to_be_visible()
    wait_until_ready(page)


SMALL = "task=single&population=16&episode_seconds=1&generations=2&seed=1"


@pytest.mark.parametrize("simd", [True, False])
def test_numpy_can_be_chosen_and_takes_over_without_simd(page, site_url, simd):
    if not simd:
        without_simd(page)
    page.goto(f"{site_url}#/evolve?{SMALL}&until=solved" + "&engine=numpy" * simd)
    wait_until_ready(page)
    expect(page.get_by_text("no WebAssembly SIMD")).to_have_count(int(not simd))
    button(page, "Evolve").click()
    expect(page.get_by_text("Not solved within its limits")).to_be_visible(timeout=120_000)
    expected = upswing.train("single", population=16, episode_seconds=1, generations=2, seed=1)
    assert alike(upswing.load(shared_link(page)), expected.champion)


def test_bad_links_and_settings_are_explained_and_the_page_goes_on(page, site_url, champion):
    link = champion.link(site_url)
    page.goto(link[:-200])
    expect(page.get_by_role("alert")).to_contain_text("cut short")
    wait_for_stage(page, "simSeconds > 0.2")
    page.goto(f"{link}).")
    expect(page.get_by_text("A shared champion", exact=True)).to_be_visible()
    expect(page.get_by_role("alert")).to_have_count(0)

    page.goto(site_url + "#/evolve?gravity=<b>9</b>")
    expect(page.get_by_role("alert")).to_contain_text("gravity must be a number")
    expect(page.get_by_role("alert")).to_contain_text("<b>9</b>")
    button(page, "Settings").click()
    page.get_by_label("gravity").fill("4")
    page.get_by_label("gravity").press("Enter")
    expect(page.get_by_role("alert")).to_have_count(0)
    expect(page).to_have_url(re.compile("gravity=4$"))
    button(page, "Evolve").click()
    wait_until_solved(page)
    button(page, "Share").click()
    with page.expect_download() as download:
        button(page, "Download file").click()
    assert json.loads(download.value.path().read_text())["task"]["gravity"] == 4


def test_a_phone_with_reduced_motion_in_both_themes(new_page, site_url):
    page = new_page(viewport={"width": 390, "height": 800}, reduced_motion="reduce")
    page.goto(site_url)
    wait_until_ready(page)
    button(page, "Settings").click()
    button(page, "Share").click()
    expect(page.locator(".results")).to_be_visible()
    assert stage(page).get_attribute("data-sim-seconds") == "0.017"
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    assert accessibility_faults(page) == []
    button(page, "Light theme").click()
    assert accessibility_faults(page) == []
    assert np.array(Image.open(io.BytesIO(page.screenshot()))).mean() > 200
