"""Speed and memory beside the best peer, in one run: `python -m benchmarks`."""
