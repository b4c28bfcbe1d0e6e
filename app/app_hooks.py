"""Run by `panel serve app` as each server process starts."""

from importlib import import_module


def on_server_loaded(_: object) -> None:
    """Any process may be asked for a static file before it has served a page, which registers them."""
    import_module(".page", __package__)
