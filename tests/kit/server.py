class Server:
    """Runs for the length of a `with` block. Subclasses have `start` and `stop`."""

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
