"""Reads a lesson file, and refuses one that holds a task which nobody could do."""

from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta, Struct, inspect
from msgspec.structs import asdict, replace

from game.learn.agents.registry import AGENTS
from game.learn.settings import Settings
from game.play.lessons.lesson import Lesson, LessonTask, Overlay, Page
from game.world.catalogue import built_in_levels
from game.world.files.fields import Pairs, conform, quoted, suggestion
from game.world.files.text_maps import level_from_rows
from game.world.level import Level, LevelError, Rewards
from game.world.reading import (
    is_text_map,
    level_from,
    parse_json,
    parse_level,
    read_file,
    read_level,
    refuse_newer_format,
)

FORMAT = 1
GOALS = tuple(name for name in LessonTask.__struct_fields__ if name not in ("say", "speed"))

_Text = Annotated[str, Meta(max_length=600)]
_SAMPLE = '{"title": "Mine", "pages": [...]}'
_INHERITED = ("level", "agents", "seed", "show")


class _PageFields(Struct, frozen=True):
    """None means as on the page before."""

    text: _Text
    tasks: Annotated[tuple[LessonTask, ...], Meta(min_length=1, max_length=10)]
    result: _Text = ""
    level: Any = None
    agents: Annotated[tuple[Settings, ...], Meta(min_length=1, max_length=2)] | None = None
    seed: Annotated[int, Meta(ge=0, le=1_000_000_000)] | None = None
    show: tuple[Overlay, ...] | None = None
    trained: Annotated[int, Meta(ge=0, le=100_000)] = 0


class _LessonFields(Struct, frozen=True):
    pages: Annotated[tuple[_PageFields, ...], Meta(min_length=1, max_length=30)]
    format: Annotated[int, Meta(ge=1, le=FORMAT)] = FORMAT
    title: Annotated[str, Meta(max_length=60)] = ""
    summary: Annotated[str, Meta(max_length=300)] = ""


def read_lesson(path: Path) -> Lesson | None:
    """None if the file is a level. Any LevelError starts with the path."""
    return read_file(path, "lesson", partial(_parse, path))


def is_lesson(path: Path) -> bool:
    """Whether a file is meant as one, valid or not."""

    def has_its_fields(raw: bytes, name: str) -> bool:
        try:
            names = _names(parse_json(raw, "lesson", _SAMPLE))
        except LevelError:
            return b'"pages"' in raw
        return "pages" in names or ("grid" not in names and bool(names & {"title", "summary"}))

    return path.is_file() and read_file(path, "level", has_its_fields)


def _names(document: Pairs) -> set[str]:
    return {field.strip().lower() for field, _ in document}


def _parse(path: Path, raw: bytes, name: str) -> Lesson | None:
    with suppress(LevelError):
        # A JSON file that is no map either gets the message of a broken lesson.
        if is_text_map(raw) and (path.suffix.lower() != ".json" or parse_level(raw)):
            return None
    document = parse_json(raw, "lesson", _SAMPLE)
    names = _names(document)
    if "grid" in names and "pages" not in names:
        return None
    refuse_newer_format(document, FORMAT)
    lesson: _LessonFields = conform(document, inspect.type_info(_LessonFields))
    setup: dict[str, Any] = {"agents": (Settings(),), "seed": 0, "show": ("arrows",)}
    pages = []
    for number, fields in enumerate(lesson.pages):
        place = f"pages[{number}]"
        given = {k: v for k, v in asdict(fields).items() if k in _INHERITED and v is not None}
        if fields.level is not None:
            given["level"] = _level(
                fields.level, path.parent, f"{place}.level", lesson.title or name
            )
        if fields.agents:
            given["agents"] = tuple(_named(each, f"{place}.agents") for each in fields.agents)
        setup |= given
        if "level" not in setup:
            raise LevelError(f'field "level" in {place} is missing; add one, such as "gridworld"')
        tasks = tuple(
            _task(task, setup["level"], setup["agents"], f"{place}.tasks[{n}]")
            for n, task in enumerate(fields.tasks)
        )
        if sum(task.is_change for task in tasks) > 1:
            raise LevelError(f"field {place}.tasks: two tasks change things; give each a page")
        pages.append(Page(fields.text, tasks, fields.result, trained=fields.trained, **setup))
    return Lesson(lesson.title or name, lesson.summary, tuple(pages))


def _level(given: object, folder: Path, place: str, title: str) -> Level:
    try:
        if isinstance(given, Pairs):
            return level_from(given, title)
        if isinstance(given, list):
            return level_from_rows(given, title)
        if not isinstance(given, str):
            raise LevelError(f"found {quoted(given)}; write a level's name, or a level in {{ }}")
        beside = {path.name.lower(): path for path in folder.glob("*") if path.is_file()}
        known = beside | {level.name: level.path for level in built_in_levels()}
        name = given.strip().lower()
        if path := known.get(f"{name}.json") or known.get(name) or known.get(f"{name}.txt"):
            return read_level(path)
        hint = suggestion(name, known)
        fix = hint if hint.endswith("?") else "put the level's file beside the lesson"
        raise LevelError(f"{quoted(given)} is no built-in level, nor a file in this folder; {fix}")
    except LevelError as error:
        raise error.within(f"field {place}") from None


def _named(settings: Settings, place: str) -> Settings:
    name = settings.agent.strip().lower()
    if name not in AGENTS:
        raise LevelError(f"field {place}: {quoted(name)} is no agent; {suggestion(name, AGENTS)}")
    return replace(settings, agent=name)


def _task(task: LessonTask, level: Level, agents: tuple[Settings, ...], place: str) -> LessonTask:
    if task.set is not None:
        settings = _named(conform(task.set, inspect.type_info(Settings), f"{place}.set"), place)
        task = replace(task, set=_given(task.set, settings))
    if task.pay is not None:
        rewards = conform(task.pay, inspect.type_info(Rewards), f"{place}.pay")
        task = replace(task, pay=_given(task.pay, rewards))
    goals = [name for name in GOALS if getattr(task, name)] + ["tick"] * (task.tick == 0)
    if len(goals) != 1:
        found = f"it has {' and '.join(goals)}" if goals else "it has no goal"
        raise LevelError(f"field {place}: {found}; give it one of {', '.join(GOALS)}")
    if obstacle := _obstacle(task, level, agents):
        raise LevelError(f"field {place}.{goals[0]}: {obstacle}")
    return task


def _given(written: Pairs, fields: Struct) -> dict[str, Any]:
    names = (name.strip().lower() for name, _ in written)
    return {name: getattr(fields, name) for name in names}


def _obstacle(task: LessonTask, level: Level, agents: tuple[Settings, ...]) -> str:
    if task.point_at and not level.contains(task.point_at):
        return f"it is off the grid; count from [0, 0] to [{level.width - 1}, {level.height - 1}]"
    if task.tick is not None and level.period == 1:
        return "this level has no timer or patrol; add one"
    if task.tick is not None and task.tick >= level.period:
        return f"this level has no such tick; write a number from 0 to {level.period - 1}"
    if task.steer and level.is_shift:
        return "this level has no exit to steer to; add one"
    if task.steer and AGENTS[agents[0].agent].traits.planner:
        return f"{agents[0].agent} cannot be steered; put an agent that walks first"
    for settings in agents if task.set else ():
        agent = AGENTS[task.set.get("agent", settings.agent)].traits
        for name in task.set.keys() - agent.options - {"agent"}:
            return f"{agent.name} has no {name}; choose another agent, or another setting"
        for aid in set(task.set.get("aids") or ()) - set(agent.aids):
            return f"{agent.name} cannot use {aid}; choose another agent, or another aid"
    return ""
