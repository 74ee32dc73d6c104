"""Fixtures for tests that drive the built site in Chromium."""

from urllib.parse import urlsplit

import pytest

from harness import launch_chromium, serve_site

# A service worker would answer the requests that tests intercept.
_USUAL = {"viewport": {"width": 1280, "height": 800}, "service_workers": "block"}


@pytest.fixture(scope="session")
def site_url():
    """The site's folder, under a sub-path of a plain file host."""
    with serve_site() as address:
        yield address


# Playwright keeps an event loop running, which would stop later tests from starting their own.
@pytest.fixture(scope="module")
def browser():
    with launch_chromium() as chromium:
        yield chromium


@pytest.fixture
def new_page(browser):
    """Opens pages, each in a new context made with the given `Browser.new_context` options.

    The test fails if one of them leaves an error uncaught or makes a request off its origin.
    """
    contexts, faults = [], []

    def open_page(**options):
        context = browser.new_context(**_USUAL | options)
        contexts.append(context)
        origins = []

        def check_origin(request):
            address = urlsplit(request.url.removeprefix("blob:"))
            origins.append(address[:2])
            if address.scheme != "data" and address[:2] != origins[0]:
                faults.append(f"Request off the origin: {request.url}")

        context.on("request", check_origin)
        context.on("weberror", lambda event: faults.append(f"Uncaught: {event.error}"))
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def page(new_page):
    return new_page()
