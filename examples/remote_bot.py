"""An arena bot that needs only `pip install websockets`: python remote_bot.py ws://HOST:PORT"""

import json
import os
import sys
from contextlib import suppress

from websockets.exceptions import ConnectionClosedOK
from websockets.sync.client import connect


def think(senses):
    if senses["clear-shot"]:
        return {"aim": senses["nearest-opponent"], "fire": True, "move": [0, 0.5, 0]}
    return {"move": senses["trail"]}


url = sys.argv[1] if len(sys.argv) > 1 else "ws://127.0.0.1:8765"
token = {"Authorization": f"Bearer {os.environ.get('EVOPITCH_TOKEN')}"}

with suppress(ConnectionClosedOK), connect(url, additional_headers=token, proxy=None) as server:
    print("Playing", json.loads(server.recv())["game"])
    wanted = ["clear-shot", "nearest-opponent", "trail"]
    server.send(json.dumps({"type": "join", "protocol": 1, "name": "example", "senses": wanted}))
    for text in server:
        message = json.loads(text)
        if message["type"] == "tick":
            server.send(json.dumps({"type": "act", "actions": think(message["senses"])}))
        elif message["type"] in ("place", "chat", "end", "error"):
            print(message)
