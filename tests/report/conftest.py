import base64
from dataclasses import dataclass

import pytest
from playwright.sync_api import Page, sync_playwright

from benchmarks import chromium

OWN_ELEMENTS = {
    *("html", "head", "meta", "title", "style", "body", "header", "nav", "section", "a", "div", "strong"),
    *("h1", "h2", "h3", "p", "dl", "dt", "dd", "details", "summary", "figure", "img", "figcaption"),
    *("table", "thead", "tbody", "tr", "th", "td"),
}
_PLOT_TEXT = """svg => new DOMParser().parseFromString(svg, "image/svg+xml").documentElement.textContent"""


@dataclass
class Shown:
    page: Page
    text: str
    plot_text: str


@pytest.fixture(scope="module")
def browser():
    if not chromium.find_chromium():
        pytest.skip(chromium.MISSING)
    with sync_playwright() as playwright, chromium.launch(playwright) as launched:
        yield launched


@pytest.fixture
def show(browser):
    """Opens a page, and insists that it is inert and that its plots can be drawn.

    Its security policy is off, so that it cannot hide a lapse in escaping.
    """
    context = browser.new_context(bypass_csp=True, offline=True)

    def opened(path):
        page, requests = context.new_page(), []
        page.on("request", lambda request: requests.append(request.url))
        page.goto(path.as_uri())
        assert [url for url in requests if not url.startswith("data:")] == [path.as_uri()]
        assert set(page.eval_on_selector_all("*", "all => all.map(each => each.localName)")) <= OWN_ELEMENTS
        assert page.locator(":not(figure) > img, [onerror], a:not([href^='#'])").count() == 0
        assert page.evaluate("[...document.images].every(image => image.naturalWidth > 0)")
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        sources = page.evaluate("[...document.images].map(image => image.src)")
        plots = (base64.b64decode(source.partition(",")[2]).decode() for source in sources)
        return Shown(
            page, page.text_content("body"), "".join(page.evaluate(_PLOT_TEXT, svg) for svg in plots)
        )

    yield opened
    context.close()
