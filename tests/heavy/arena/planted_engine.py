"""An engine that is best at aim=30 and care=-2: it blunders more, the further off they are."""

import json
import random
import runpy
import sys
from pathlib import Path

simple = runpy.run_path(str(Path(__file__).parents[3] / "examples" / "simple_engine.py"))

print('{"ready": true}', flush=True)
for line in sys.stdin:
    request = json.loads(line)
    options = request["options"]
    error = abs(options["aim"] - 30) / 100 + abs(options.get("care", -2) + 2) / 20
    chance = random.Random(request["seed"])
    blunders = chance.random() < 1.5 * error
    move = chance.choice(request["legal_moves"]) if blunders else simple["choose"](request)
    print(json.dumps({"move": move}), flush=True)
