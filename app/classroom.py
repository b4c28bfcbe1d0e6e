"""A class on the local network: the students' server runs in a process of its own.

Opening a page takes the server's whole attention for a moment, so a hundred students joining the
projector's process would freeze the lecture.
"""

from __future__ import annotations

import contextlib
import ipaddress
import multiprocessing
import os
import signal
import socket
import threading
from collections.abc import Iterator
from multiprocessing.connection import Connection

import ifaddr

from .serving import listen
from .sharing import CLASS_ADDRESS


def local_addresses() -> list[str]:
    """This computer's IPv4 addresses on its networks, the likeliest for a class first."""
    found = [ipaddress.ip_address(it.ip) for card in ifaddr.get_adapters() for it in card.ips if it.is_IPv4]  # type: ignore[arg-type]
    usable = [it for it in found if not (it.is_loopback or it.is_link_local)]
    # An address that ends in .1 is usually this computer's own bridge to its containers or virtual machines.
    return [str(it) for it in sorted(usable, key=lambda it: (it.packed[-1] == 1, not it.is_private))]


def _serve_students(port: int, hosts: list[str], parent: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(5)  # The projector comes first.
    try:
        server = listen("0.0.0.0", port, hosts)
    except OSError as error:
        parent.send(error)
        return
    parent.send(None)

    def end_with_parent() -> None:
        with contextlib.suppress(EOFError, OSError):
            parent.recv()
        os._exit(0)

    threading.Thread(target=end_with_parent, daemon=True).start()
    server.io_loop.start()


@contextlib.contextmanager
def students_served(port: int, address: str | None) -> Iterator[list[str]]:
    """Serve the network for as long as this lasts. Yields the links; Share offers the first."""
    hosts = [address] if address else local_addresses()
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    allowed = [*hosts, *local_addresses(), socket.gethostname().lower()]
    process = context.Process(target=_serve_students, args=(port, allowed, theirs), daemon=True)
    process.start()
    theirs.close()
    try:
        if error := ours.recv():
            raise error
        links = [f"http://{host}:{port}/app" for host in hosts]
        os.environ[CLASS_ADDRESS] = links[0] if links else ""
        yield links
    finally:
        ours.close()
        process.join()
