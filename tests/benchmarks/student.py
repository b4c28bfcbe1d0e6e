"""A student without a browser: it fetches the page and speaks Bokeh's protocol, as the page does."""

import asyncio
import json
import re
import time
import uuid

from tornado.httpclient import AsyncHTTPClient
from tornado.websocket import websocket_connect


class Student:
    def __init__(self):
        self.sent, self.frame = 0, {}

    async def join(self, port, link="", with_files=False):
        client, home = AsyncHTTPClient(max_clients=200), f"http://127.0.0.1:{port}"
        page = (await client.fetch(f"{home}/app?{link}", request_timeout=60)).body.decode()
        if with_files:
            files = re.findall(r'(?:src|href)="(/?static/[^"]+)"', page)
            for name in files:
                await client.fetch(f"{home}/{name.lstrip('/')}", request_timeout=60)
        token = re.search(r'"token":\s*"([^"]+)"', page)[1]
        self.socket = await websocket_connect(f"ws://127.0.0.1:{port}/app/ws", subprotocols=["bokeh", token])
        self.socket.protocol.set_nodelay(True)  # as browsers do
        await self._read()
        await self._write("PULL-DOC-REQ", {})
        (self.wire,) = (root["id"] for root in (await self._read())["doc"]["roots"])
        await self._event("document_ready", [])
        await self.ask({"do": "hello", "address": f"{home}/app"})
        return self

    async def ask(self, message):
        """Send a message and wait for its whole answer. Returns the seconds that took."""
        start, self.sent = time.perf_counter(), self.sent + 1
        data = json.dumps(message | {"number": self.sent})
        await self._event("data_event", [["model", {"id": self.wire}], ["data", data]])
        while self.frame.get("seen") != self.sent or self.frame.get("page", {}).get("fitting"):
            for event in (await asyncio.wait_for(self._read(), 120)).get("events", []):
                self.frame |= json.loads(dict(event["msg_data"]["values"]["entries"])["data"])
        return time.perf_counter() - start

    async def _event(self, name, entries):
        event = {"type": "event", "name": name, "values": {"type": "map", "entries": entries}}
        sent = {"kind": "MessageSent", "msg_type": "bokeh_event", "msg_data": event}
        await self._write("PATCH-DOC", {"events": [sent]})

    async def _write(self, kind, content):
        for part in ({"msgid": uuid.uuid4().hex, "msgtype": kind}, {}, content):
            await self.socket.write_message(json.dumps(part))

    async def _read(self):
        _header, _metadata, content = [await self.socket.read_message() for _ in range(3)]
        return json.loads(content)
