"""What went wrong in a user's agent, and where."""

import linecache
import traceback
from collections.abc import Iterable
from pathlib import Path
from types import FrameType

from game.world.level import NoTableError


class AgentError(Exception):
    def __init__(self, file: str, line: int | None, sentence: str, code: str = "") -> None:
        # Read once, in the agent's own process. The game's would remember an earlier save.
        self.code = code or (linecache.getline(file, line).strip() if line else "")
        self.file, self.line, self.sentence = file, line, sentence
        super().__init__(file, line, sentence, self.code)

    @property
    def place(self) -> str:
        """Without the folder."""
        return Path(self.file).name + (f", line {self.line}" if self.line else "")

    def __str__(self) -> str:
        return self.file + (f", line {self.line}" if self.line else "") + f": {self.sentence}"


def frames_in(file: str, frames: Iterable[tuple[FrameType, int]]) -> list[tuple[FrameType, int]]:
    return [(frame, line) for frame, line in frames if frame.f_code.co_filename == file]


def name_of(frame: FrameType) -> str:
    name = frame.f_code.co_name
    return "the file" if name == "<module>" else f"{name}()"


def from_exception(file: str, error: BaseException) -> AgentError:
    """At the last line of the user's own file that the exception passed through."""
    if isinstance(error, AgentError):
        return error
    if isinstance(error, SyntaxError) and error.filename == file:
        return AgentError(file, error.lineno, f"Python cannot read this line: {error.msg}.")
    frames = frames_in(file, traceback.walk_tb(error.__traceback__))
    if isinstance(error, NoTableError) and frames:
        fix = "learn from task.features(state, action), or keep a dict"
        return AgentError(file, frames[-1][1], f"this level has too many states to count; {fix}.")
    said = " ".join(str(error).split())[:300].rstrip(".")
    what = type(error).__name__ + f": {said}" * bool(said)
    if not frames:
        return AgentError(file, None, f"it stopped with {what}.")
    named = [frame for frame, _ in frames if not frame.f_code.co_name.startswith("<")]
    where = name_of(named[-1]) if named else "the file"
    return AgentError(file, frames[-1][1], f"{where} stopped with {what}.")
