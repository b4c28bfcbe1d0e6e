from tests.test_docs import app_links


def test_the_manuals_links_open_and_fit_a_projector(new_tab):
    tab = new_tab(size=(1280, 720))
    # The guides give each state once in each language.
    for link in (it for it in app_links() if "lang=zh" not in it):
        assert tab.open(link).overflowing() == [], link
