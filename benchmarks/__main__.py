"""`make bench`, or `make bench ARGS="odds bursts"` for some. Each ratio is taken within one run."""

import sys
from importlib import import_module

for name in sys.argv[1:] or ("odds", "imports", "bursts", "scale", "flat", "memory"):
    for measure, result, target in import_module(f"benchmarks.{name}").measure():
        print(f"| {measure} | {result} | {target} |", flush=True)
