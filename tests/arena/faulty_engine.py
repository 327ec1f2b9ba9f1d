"""An engine that plays the first legal move, but misbehaves in game 1: faulty_engine.py HOW LOG.

It appends its process id, then every request, to LOG.
"""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

how, log_path = sys.argv[1:]


def log(**entry):
    with Path(log_path).open("a") as file:
        file.write(json.dumps(entry) + "\n")


def misbehave(move):
    print(f"about to {how}\x1b[2J", file=sys.stderr, flush=True)
    if how in ("hang", "orphan"):
        child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(120)"])
        log(pid=child.pid, hanging=True)
    if how in ("crash", "orphan"):
        sys.exit(3)
    if how == "hang":
        time.sleep(120)
    if how == "stall" and not Path(f"{log_path}.go").exists():
        time.sleep(120)
    if how == "flood":
        sys.stdout.write("x" * 3_000_000)
    if how == "chatter":
        sys.stdout.write("thinking\n" * 50_000)
    if how == "noisy":
        sys.stderr.write("noise\n" * 500_000)
    return {
        "illegal": '{"move": "9R1"}',
        "bare": move,
        "error": '{"error": "out of ideas"}',
        "twice": 2 * (json.dumps({"move": move}) + "\n"),
    }.get(how, json.dumps({"move": move.lower(), "comment": "ignored"}))


log(pid=os.getpid())
if how == "stillborn":
    sys.exit("no weights found")
if how != "mute":
    print('loading...\n{"ready": true}', flush=True)
for line in sys.stdin:
    request = json.loads(line)
    log(request=request)
    move = request["legal_moves"][0]
    reply = misbehave(move) if request["game_id"] == "1" else json.dumps({"move": move})
    print(reply, flush=True)
