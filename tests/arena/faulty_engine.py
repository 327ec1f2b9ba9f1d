"""An engine that plays the first legal move, but misbehaves in game 1: HOW LOG [READY].

It appends its process id, then every request, to LOG. HOW may start with "always-", for every game.
"""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

how, log_path, *ready = sys.argv[1:]
always, how = how.startswith("always-"), how.removeprefix("always-")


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
    if how == "slow":
        time.sleep(0.3)
    if how == "flood":
        sys.stdout.write("x" * 3_000_000)
    if how == "chatter":
        sys.stdout.write("thinking\n" * 50_000)
    if how == "noisy":
        sys.stderr.write("noise\n" * 500_000)
    return {
        "illegal": '{"move": "9R1"}',
        "bare": move,
        "notes": json.dumps(
            {"move": move, "value": 0.25, "depth": "deep", "continuation": "1B1 2R2"}
        ),
        "error": '{"error": "out of ideas"}',
        "twice": 2 * (json.dumps({"move": move}) + "\n"),
    }.get(how, json.dumps({"move": move.lower(), "comment": "ignored"}))


log(pid=os.getpid(), cwd=str(Path.cwd()))
if how == "stillborn":
    sys.exit("no weights found")
if how != "mute":
    print("loading...", *(ready or ['{"ready": true}']), sep="\n", flush=True)
for line in sys.stdin:
    request = json.loads(line)
    if "game_over" in request:
        log(end=request)
        continue
    log(request=request)
    move = request["legal_moves"][0]
    reply = misbehave(move) if always or request["game_id"] == "1" else json.dumps({"move": move})
    print(reply, flush=True)
