import asyncio
import signal
import threading

import psutil
import pytest
from playwright.sync_api import expect

from tests.benchmarks.student import Student
from tests.browser.harness import (
    BOOSTING_SERVE,
    PANEL_SERVE,
    free_port,
    server_process,
    serving,
    wait_for_port,
)


def listening(process):
    family = [psutil.Process(process.pid), *psutil.Process(process.pid).children(recursive=True)]
    return {
        tuple(it.laddr): member
        for member in family
        for it in member.net_connections()
        if it.status == "LISTEN"
    }


def test_by_default_only_this_computer_is_served_and_share_says_how_to_start_a_class(new_tab):
    with server_process(BOOSTING_SERVE, port := free_port()) as server:
        assert list(listening(server)) == [("127.0.0.1", port)]
        tab = new_tab(f"http://localhost:{port}/app").open().click("Share")
        expect(tab.page.locator(".drawer")).to_contain_text("--classroom")
        assert tab.page.locator(".qr, .link").count() == 0
        tab.page.close()


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM])
def test_a_class_has_its_own_process_and_ends_with_the_projector(new_tab, ending):
    signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job would pass on ignoring it.
    command = (*BOOSTING_SERVE, "--classroom", "--address", "lectern.example")
    with server_process(command, port := free_port()) as server:
        wait_for_port(port + 1, server)
        servers = listening(server)
        assert set(servers) == {("127.0.0.1", port), ("0.0.0.0", port + 1)}
        assert len({it.pid for it in servers.values()}) == 2

        tab = new_tab(f"http://localhost:{port}/app").open("data=xor&round=3").click("Share")
        expect(tab.page.locator(".link")).to_have_value(
            f"http://lectern.example:{port + 1}/app?data=xor&round=3"
        )
        assert tab.page.locator(".qr svg").bounding_box()["height"] > 400
        assert tab.overflowing() == []
        tab.page.close()

        async def attend():
            students = await asyncio.gather(*(Student().join(port + 1, f"round={m}") for m in range(5)))
            await asyncio.gather(*(student.ask({"do": "next"}) for student in students))
            links.extend(student.frame["page"]["link"] for student in students)

        # In a thread, because Playwright keeps this one's event loop.
        links, lecture = [], threading.Thread(target=lambda: asyncio.run(attend()))
        lecture.start()
        lecture.join()
        assert links == [f"round={m + 1}" for m in range(5)]

        server.send_signal(ending)
        server.wait(20)
        _, left = psutil.wait_procs(list(servers.values()), timeout=3)
        assert [it for it in left if it.status() != psutil.STATUS_ZOMBIE] == []


def test_the_page_outlives_a_restart(new_tab):
    with serving(PANEL_SERVE, port := free_port()) as address:
        tab = new_tab(address).open("lesson=bound&data=circles&lang=zh").press("PageDown", 3)
        link = tab.link
    expect(tab.page.get_by_role("alert")).to_contain_text("连接已断开")
    with serving(PANEL_SERVE, port):
        expect(tab.page.locator(".when-lost")).to_be_hidden(timeout=20_000)
        assert tab.settle().link == link
        assert tab.press("PageDown").counter == "轮次 4 / 40"
        tab.page.close()
    tab.faults[:] = [it for it in tab.faults if "Failed to load resource" not in it]


def test_the_page_notices_a_line_that_just_goes_quiet(new_tab):
    tab, quiet = new_tab(), []

    def cut_when_told(page_side):
        server_side = page_side.connect_to_server()
        line = len(quiet)
        server_side.on_message(lambda message: len(quiet) > line or page_side.send(message))

    tab.page.route_web_socket("**/ws*", cut_when_told)
    assert tab.open().press("PageDown", 2).link == "round=2"
    with tab.page.expect_navigation(timeout=30_000):
        quiet.append(True)
        expect(tab.page.get_by_role("alert")).to_contain_text("connection is lost", timeout=20_000)
    assert tab.settle().press("PageDown").counter == "Round 3 / 8"
