"""A request that is turned down, in words for the visitor."""


class ErrorPage(Exception):
    def __init__(self, status: int, heading: str, *lines: str) -> None:
        super().__init__(heading)
        self.status, self.heading, self.lines = status, heading, lines
