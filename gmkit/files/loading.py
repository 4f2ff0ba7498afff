"""The front door for every file that gmkit reads."""


def load(source: object) -> None:
    raise NotImplementedError


def load_party(source: object) -> None:
    raise NotImplementedError
