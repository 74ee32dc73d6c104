"""The Play and Gallery pages."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

import upswing
from harness import wait_until_ready
from upswing.storage import gallery
from visitor import accessibility_faults, alike, button, picture, stage, wait_for_stage


def trajectory(page):
    with page.expect_download() as saved:
        button(page, "Download CSV").click()
    return np.genfromtxt(saved.value.path(), delimiter=",", names=True)


def wait_more(page, seconds):
    now = float(stage(page).get_attribute("data-sim-seconds"))
    wait_for_stage(page, f"simSeconds > {now + seconds}")


def cart_pixel(page):
    pixels = picture(page)
    return (
        np.flatnonzero(pixels[pixels.shape[0] // 2 - 4].min(1) > 220).mean() - pixels.shape[1] / 2
    )


def test_the_cart_follows_keys_mouse_and_touch(new_page, site_url):
    page = new_page(has_touch=True)
    page.goto(site_url + "#/play")
    expect(page.get_by_text("You have the cart")).to_be_visible()
    page.get_by_role("slider", name="pushes").click(position={"x": 2, "y": 12})
    page.keyboard.down("ArrowRight")
    wait_more(page, 0.5)
    page.keyboard.up("ArrowRight")
    assert cart_pixel(page) > 100
    assert trajectory(page)["v"].max() == pytest.approx(3, abs=0.01)

    box = stage(page).bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.mouse.move(x - 150, y)
    page.mouse.down()
    wait_more(page, 2)
    assert cart_pixel(page) == pytest.approx(-150, abs=15)
    page.mouse.up()

    touch = {"type": "touchStart", "touchPoints": [{"x": x + 80, "y": y}]}
    page.context.new_cdp_session(page).send("Input.dispatchTouchEvent", touch)
    wait_more(page, 2)
    assert cart_pixel(page) == pytest.approx(80, abs=15)
    assert accessibility_faults(page) == []


def test_a_race_starts_with_the_first_move_and_the_champion_wins(page, site_url):
    page.goto(site_url + "#/play?mode=race")
    expect(page.get_by_text("Your first move starts it")).to_be_visible()
    page.wait_for_timeout(500)
    assert float(stage(page).get_attribute("data-sim-seconds")) < 0.1
    page.keyboard.press("ArrowLeft")
    expect(page.get_by_text(re.compile(r"The champion won, in 4\.\d s"))).to_be_visible()
    expect(page.locator(".totals div", has_text="You, up")).to_contain_text("0.0 s")


def test_a_champion_from_a_link_is_pushed_switched_off_and_given_another_world(page, site_url):
    champion = upswing.load("single")
    page.goto(site_url + "#/play?mode=champion")
    wait_until_ready(page)
    page.get_by_label("Champion", exact=True).select_option("link")
    page.get_by_label("A champion's link").fill(f" <{champion.link()}>.")
    expect(page.get_by_text("Output against angle")).to_be_visible()
    wait_for_stage(page, "upSeconds > 0.5")
    recorded, expected = trajectory(page), champion.simulate(1)
    for name, column in expected.items():
        np.testing.assert_array_equal(recorded[name][:61], column)

    page.get_by_role("slider", name="pushes").fill("40")
    page.wait_for_function("""() => {
      const canvas = document.querySelector("canvas[data-sim-seconds]");
      const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
      return new Uint32Array(data.buffer).includes(0xff9c8fff); // an arrow's colour
    }""")
    page.get_by_role("switch", name="Controller").click()
    wait_for_stage(page, "upSeconds == 0")
    page.get_by_role("switch", name="Controller").click()
    wait_for_stage(page, "upSeconds > 1")
    assert np.abs(trajectory(page)["push1_x"]).max() > 0

    for name, key in (("lengths, link 1", "Home"), ("gravity", "End"), ("masses, link 1", "Home")):
        page.get_by_role("slider", name=name).press(key)
    expect(page).to_have_url(re.compile("masses=0.01"))
    wait_for_stage(page, "upSeconds == 0")
    wait_more(page, 1)
    assert np.isfinite(trajectory(page).tolist()).all()

    page.goto(site_url + "#/play?mode=champion&champion=double&masses=0.1,10")
    expect(page.get_by_text("too fast to simulate accurately")).to_be_visible()
    wait_for_stage(page, "simSeconds > 0.5 && simSeconds < 2")

    page.goto(site_url + "#/play?mode=fly&champion=dubble&gravity=x&rail=3")
    for words in ("mode must be", "Did you mean double", "gravity must be", "'rail'"):
        expect(page.get_by_role("alert")).to_contain_text(words)
    wait_more(page, 0.2)


def test_a_gallery_champion_is_measured_played_and_evolved_further(page, site_url):
    page.goto(site_url + "#/gallery")
    expect(page.locator(".card code")).to_have_text(
        [each.command for each in gallery.ENTRIES.values()]
    )
    card, rough = page.locator(".card", has_text="Only just solved"), upswing.load("double-rough")
    figures = rough.document.task.figures(rough.evaluate())
    expect(card.locator("dd")).to_have_text([figure.value for figure in figures[:3]])
    assert accessibility_faults(page) == []

    card.get_by_role("link", name="Open in Play").click()
    expect(page.get_by_label("Champion", exact=True)).to_have_value("double-rough")
    page.goto(page.url + "&gravity=11")
    expect(page.get_by_text("11 m/s²")).to_be_visible()
    page.get_by_role("link", name="Evolve further").click()
    expect(page.get_by_text("The champion to start from")).to_be_visible()
    page.goto(page.url + "&seed=1&polish=30")
    button(page, "Evolve").click()
    page.wait_for_selector("body[data-solved=true]")
    expect(button(page, "Evolve")).to_be_visible()
    button(page, "Share").click()
    evolved = upswing.load(page.get_by_label("Champion link").input_value())
    assert alike(evolved, upswing.train(parent=rough, gravity=11, seed=1, polish=30).champion)


def test_a_run_waits_while_other_pages_are_visited_and_all_fit_a_phone(new_page, site_url):
    page = new_page(viewport={"width": 390, "height": 800})
    page.goto(site_url + "#/evolve?seed=3&polish=100000")
    button(page, "Evolve").click()
    page.wait_for_selector("body[data-solved=true]")
    for name in ("Chaos", "Play", "Gallery"):
        page.get_by_role("link", name=name, exact=True).click()
        expect(page).to_have_title(f"{name} · Upswing")
        page.wait_for_timeout(300)
        assert page.evaluate("document.documentElement.scrollWidth") == 390
    page.get_by_role("link", name="Evolve", exact=True).click()
    expect(button(page, "Resume")).to_be_visible()
    expect(page.get_by_text(re.compile("Solved in"))).to_be_visible()
    assert "seed=3" in page.url
