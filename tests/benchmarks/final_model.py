"""Train one lesson's final model, from the lesson's own cells. Prints JSON."""

import json
import sys
import time

import torch

from bookcore.script import read_script
from tests.sources import SCRIPTS

CHOOSE_RECIPE = "search", "winner", "repeats", "smoothing"  # in tuning
NEEDED = "setup", *CHOOSE_RECIPE, "train", "evaluate"

slug, seed_shift = sys.argv[1:]
# A process's first optimizer imports a second's worth of torch. The plain
# loop makes its optimizer before the clock starts, so this does too.
torch.optim.SGD([torch.zeros(1, requires_grad=True)])
namespace, seconds = {}, {}
for cell in read_script(SCRIPTS[slug].path, int(seed_shift)).cells:
    if cell.name in NEEDED or cell.name.startswith(("data", "define")):
        started = time.perf_counter()
        exec(cell.code, namespace)
        seconds[cell.name] = time.perf_counter() - started
print(
    json.dumps(
        {"seconds": seconds["train"], "accuracy": float(namespace["accuracy"])}
    )
)
