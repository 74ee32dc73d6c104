"""Runs that outlive a tab, travel to the CLI and back, and work offline; and one's own score."""

import re

from playwright.sync_api import expect

import upswing
from harness import SUB_PATH, serve_folder, wait_until_ready
from upswing.cli.hosting import write_site
from visitor import button, shared_link, total

SMALL = {"population": 32, "episode_seconds": 2, "seed": 4, "until": "finished"}
QUERY = "#/evolve?task=double&population=32&episode_seconds=2&seed=4"
DROP = """([name, bytes]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


def generation(page):
    return int(total(page, "Generation").inner_text().replace(",", ""))


def act(page, label):
    return page.locator(".runs li").first.get_by_role("button", name=label)


def test_a_run_survives_a_reload_two_tabs_and_a_trip_through_the_cli(page, site_url, tmp_path):
    page.goto(site_url + QUERY)
    wait_until_ready(page)
    button(page, "Evolve").click()
    expect(total(page, "Real time")).to_have_text(re.compile(r"^[3-9]"))
    page.reload()
    wait_until_ready(page)
    page.get_by_label("Name of the run").fill("=<b>mine</b>")
    page.get_by_label("Name of the run").press("Enter")
    act(page, "Continue =<b>mine</b>").click()
    button(page, "Pause").click()
    expect(total(page, "Real time")).to_have_text(re.compile(r"^[2-9]"))

    other = page.context.new_page()
    other.goto(site_url)
    wait_until_ready(other)
    act(other, "Continue").click()
    button(other, "Pause").click()
    other.close()
    with page.expect_download() as download:
        act(page, "Download").click()
    expect(page.get_by_label("Name of the run")).to_have_count(2)
    download.value.save_as(tmp_path / "site.upswing")

    limit = generation(page) + 20
    resumed = upswing.resume(tmp_path / "site.upswing", generations=limit, out=tmp_path / "cli")
    unbroken = upswing.train("double", generations=limit, **SMALL)
    assert resumed.champion.document.weights == unbroken.champion.document.weights
    assert resumed.history[-1].steps == unbroken.history[-1].steps
    assert resumed.champion.document.origin.name == "=<b>mine</b>"

    page.get_by_label("Open a file").set_input_files(tmp_path / "cli/checkpoint.upswing")
    expect(total(page, "Generation")).to_have_text(f"{limit:,}")
    button(page, "Step").click()
    expect(total(page, "Generation")).to_have_text(f"{limit + 1:,}")

    page.evaluate(DROP, ["champion.json", list((tmp_path / "cli/champion.json").read_bytes())])
    expect(page.locator(".caption strong")).to_have_text("=<b>mine</b>")
    assert upswing.load(shared_link(page)) == resumed.champion
    button(page, "Close").click()
    page.get_by_role("link", name="Fork it").click()
    expect(page.get_by_text("The champion to start from")).to_be_visible()
    expect(page.locator(".results")).to_contain_text("just now")
    page.evaluate(DROP, ["notes.txt", [1, 2, 3]])
    expect(page.get_by_role("alert")).to_contain_text("notes.txt is damaged, or is not a champion")

    act(page, "Fork").click()
    expect(page).to_have_url(re.compile("learner=es&from="))
    act(page, "Delete").click()
    button(page, "For good?").click()
    expect(page.locator(".runs li")).to_have_count(2)


def test_blocked_storage_offers_the_download_and_a_score_can_be_written(page, site_url):
    page.add_init_script("IDBFactory.prototype.open = () => { throw new DOMException('No'); }")
    page.goto(site_url + QUERY + "&generations=3")
    wait_until_ready(page)
    page.get_by_text("Write your own score").click()
    editor, problem = page.get_by_label("Score function"), page.locator(".own-score .problem")
    editor.fill("def score(now):\n    return 1 if now.height > 0 else 0")
    button(page, "Train on this score").click()
    expect(problem).to_contain_text(re.compile("line 2 .*Python branch"))

    editor.fill("def score(now):\n    while True: pass")
    button(page, "Train on this score").click()
    button(page, "Stop my code").click()
    wait_until_ready(page)
    editor.fill("def score(now):\n    return 70 + 0 * now.height")
    button(page, "Train on this score").click()
    expect(page.get_by_text("Not solved within its limits")).to_be_visible()
    assert upswing.load(shared_link(page)).document.task.own_score
    button(page, "Close").click()

    expect(page.get_by_role("alert")).to_contain_text("storage is full or blocked")
    with page.expect_download() as download:
        button(page, "Download the run").click()
    assert download.value.path().read_bytes().startswith(b"upswing-run")
    assert b"now.height" not in download.value.path().read_bytes()


def test_it_works_offline_and_a_new_version_waits(new_page, tmp_path):
    folder = tmp_path / SUB_PATH
    write_site(folder)
    page = new_page(service_workers="allow")
    with serve_folder(tmp_path) as host:
        page.goto(f"{host}{SUB_PATH}/{QUERY}")
        expect(page.locator("body")).to_have_attribute("data-offline", "ready")
        page.reload()
        wait_until_ready(page)
        button(page, "Evolve").click()
        expect(page.locator(".runs li")).to_have_count(1)
        page.evaluate("window.untouched = true")

        index, worker = folder / "index.html", folder / "sw.js"
        index.write_text(index.read_text().replace("<body ", "<body data-new "))
        worker.write_text(re.sub(r'(index.html",revision:")', r"\1new", worker.read_text()))
        page.evaluate("async () => { window.kept = await navigator.serviceWorker.ready; }")
        page.evaluate("async () => { await kept.update(); }")
        page.wait_for_function("!!kept.waiting")  # a promise would pass at once, whatever it held
    expect(button(page, "Pause")).to_be_visible()
    assert page.evaluate("window.untouched")

    page.reload()  # with the server gone
    wait_until_ready(page)
    expect(page.locator("body[data-new]")).to_have_count(0)
    button(page, "Update now").click()
    expect(page.locator("body[data-new][data-engine=ready]")).to_have_count(1)
    expect(page.locator(".runs li")).to_have_count(1)
