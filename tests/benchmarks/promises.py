"""How a benchmark ends."""


def verdict(promises):
    """Prints whether each promise held, and gives the exit status."""
    for promise, has_held in promises.items():
        print("ok    " if has_held else "FAILED", promise)
    return 0 if all(promises.values()) else 1
