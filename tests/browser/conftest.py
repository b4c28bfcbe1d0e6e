import pytest

from tests.browser.harness import Tab, chromium, serving


@pytest.fixture(scope="session")
def address():
    with serving() as address:
        yield address


@pytest.fixture(scope="session")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def new_tab(browser, address):
    tabs = []

    def new_tab(address=address, **options):
        tabs.append(Tab(browser, address, **options))
        return tabs[-1]

    yield new_tab
    for tab in tabs:
        tab.page.close()
    assert [fault for tab in tabs for fault in tab.faults] == []


@pytest.fixture
def tab(new_tab):
    return new_tab()
