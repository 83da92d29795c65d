"""What a thread may ask of all modules for a while, without changing any of them."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager


class Flag(threading.local):
    """Each thread has a value of its own."""

    is_set = False

    @contextmanager
    def set(self) -> Iterator[None]:
        before, self.is_set = self.is_set, True
        try:
            yield
        finally:
            self.is_set = before


# No module is training.
eval_mode = Flag()

# New layers draw no numbers. Their weights take no memory, and are there to be replaced.
blank_weights = Flag()
