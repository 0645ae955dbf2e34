"""What a run is busy with. The work only says so; the command line decides whether to show it."""

_stage = ""


def begin(stage: str) -> None:
    global _stage
    _stage = stage


def current() -> str:
    return _stage
