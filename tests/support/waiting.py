import time


def until(condition, patience=30):
    """Wait in real time for something that another thread or process does, and return it."""
    give_up = time.monotonic() + patience
    while not (outcome := condition()):
        assert time.monotonic() < give_up, "it never happened"
        time.sleep(0.005)
    return outcome
