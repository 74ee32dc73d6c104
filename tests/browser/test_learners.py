"""The other tasks and learners on the Evolve, Play and Compare pages."""

import io
import re

import numpy as np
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
    total,
    wait_for_stage,
    wait_until_solved,
)


def chart(page, title):
    return page.locator(".chart", has=page.get_by_role("heading", name=title, exact=True))


def downloaded(page, control):
    with page.expect_download() as download:
        control.click()
    return download.value.path()


def test_presets_curriculum_species_and_a_table(page, site_url):
    page.goto(site_url + "#/evolve?seed=3")
    wait_until_ready(page)
    page.get_by_label("Preset").select_option(label="The video, made to work")
    expect(page.get_by_text("Gravity 2.0 m/s², drag 1.00")).to_be_visible()
    expect(page.locator(".network")).to_have_attribute(
        "aria-label", re.compile("; [1-9]\\d* hidden")
    )
    button(page, "Harder").click()
    expect(page.locator(".caption")).not_to_contain_text("drag 1.00")
    expect(chart(page, "Gravity")).to_be_visible()
    assert accessibility_faults(page) == []

    page.get_by_label("Preset").select_option(label="ESP, after David Ha")
    expect(chart(page, "Diversity")).to_contain_text("#2")
    expect(chart(page, "Internal state")).to_be_visible()

    for task, learner, seen in [
        ("two-pole", "neat", "Species"),
        ("cartpole", "q-learning", "Table"),
    ]:
        page.goto(f"{site_url}#/evolve?task={task}&learner={learner}&seed=1&until=solved")
        page.locator("button:enabled", has_text=re.compile("^(Restart|Evolve)$")).first.click()
        expect(chart(page, seen)).to_be_visible()
        wait_until_solved(page)
        assert alike(upswing.load(shared_link(page)), upswing.train(task, learner, seed=1).champion)
    expect(page.locator(".network")).to_have_attribute("aria-label", re.compile("1\\d\\d of 216"))

    page.get_by_label("Task").select_option("two-pole-hidden")
    expect(page.get_by_label("Learner")).to_have_value("cma")
    expect(page.get_by_label("Learner")).not_to_contain_text("PID")
    button(page, "Evolve").click()
    expect(page.locator(".caption")).to_contain_text("Steps 100,000")


def test_ppo_learns_the_swinger_and_explains_itself(page, site_url):
    page.goto(site_url + "#/evolve?task=swinger&seed=1&generations=170")
    wait_until_ready(page)
    button(page, "Evolve").click()
    expect(page.get_by_text("Not solved within its limits")).to_be_visible(timeout=120_000)
    champion = upswing.load(shared_link(page))
    expect(page.get_by_text("too long for most chats")).to_be_visible()
    assert champion.evaluate()["mean_distance"] > 80
    assert len(np.unique(picture(page).reshape(-1, 3), axis=0)) > 100
    button(page, "Close").click()

    returns = chart(page, "Return and value").locator("canvas")
    page.wait_for_timeout(500)
    before = returns.screenshot()
    page.get_by_label("Discount").fill("0.5")
    page.wait_for_timeout(1000)
    assert returns.screenshot() != before
    page.get_by_label("Replay").fill("0")
    expect(page.locator(".timeline").first).to_contain_text("generation 1")
    assert accessibility_faults(page) == []


def test_pids_gains_act_at_once_and_every_kind_of_task_can_be_driven(page, site_url):
    page.goto(site_url + "#/play?mode=champion&champion=cartpole-pid")
    wait_until_ready(page)
    wait_for_stage(page, "upSeconds > 2")
    page.get_by_label("pole d").fill("0")
    button(page, "Nudge it").click()
    wait_for_stage(page, "upSeconds < 1")

    for name, column in [("torque", "torque"), ("swinger", "right_trigger")]:
        page.goto(f"{site_url}#/play?mode=drive&champion={name}")
        expect(page.locator(".caption")).to_contain_text(
            {"torque": "motor", "swinger": "webs"}[name]
        )
        page.keyboard.down("ArrowRight")
        page.wait_for_timeout(700)
        page.keyboard.up("ArrowRight")
        motion = np.genfromtxt(
            downloaded(page, button(page, "Download CSV")), delimiter=",", names=True
        )
        assert motion[column].max() > 0.3


def test_a_race_and_the_study_on_a_phone(new_page, site_url):
    page = new_page(viewport={"width": 390, "height": 800})
    page.goto(site_url + "#/compare")
    wait_until_ready(page)
    expect(page.get_by_label("Q-learning")).to_have_count(0)
    page.goto(site_url + "#/compare?task=cartpole&learners=random&seeds=6")
    page.get_by_label("Hill climbing").check()
    button(page, "Race").click()
    expect(page.get_by_text("12 of 12 runs done")).to_be_visible()
    expect(page.locator(".standings tbody tr")).to_have_text([re.compile("6 of 6.* to ")] * 2)
    expect(page.locator(".card canvas")).to_have_count(2)
    button(page, "Steps").click()
    assert len(downloaded(page, button(page, "Download CSV")).read_text().splitlines()) == 13
    saved = downloaded(page, button(page, "Download picture")).read_bytes()
    assert np.array(Image.open(io.BytesIO(saved)).convert("RGB")).std() > 5

    button(page, "Draw the study").click()
    expect(chart(page, "Recovery from 5°").locator(".key li")).to_have_count(4)
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    assert accessibility_faults(page) == []
    page.get_by_role("link", name="Open").first.click()
    wait_until_solved(page)
    expect(total(page, "Generation")).to_have_text("–")


def test_a_page_can_use_more_kernels_than_a_browser_allows_memories(page, site_url):
    page.goto(site_url + "#/compare")
    wait_until_ready(page)
    worker = next(worker for worker in page.workers if "python" in worker.url)
    generations = worker.evaluate("""async () => {
      const ask = (name, ...given) => service.request(`evolve.${name}`, JSON.stringify(given));
      let total = 0;
      for (const actions of ["two", "three", "continuous"]) {
        for (let units = 1; units <= 24; units++) {
          const settings = { task: "cartpole", network: "plain", generations: 1, actions, units };
          await ask("start", settings, null);
          await ask("train");
          total += JSON.parse((await ask("report")).json).generations;
        }
      }
      return total;
    }""")
    assert generations == 72  # each with two kernels of its own
