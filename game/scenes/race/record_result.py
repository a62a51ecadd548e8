"""Saves what a race earned, and says what is new."""

from game.play.race.course import Course
from game.scenes.context import Context
from game.store.levels import LevelEntry, built_in_entry
from game.store.progress import WORLDS, Result, campaign, next_in_campaign


def following_level(entry: LevelEntry) -> LevelEntry | None:
    following = next_in_campaign(entry)
    return built_in_entry(following) if following else None


def record(context: Context, entry: LevelEntry, course: Course, result: Result) -> list[str]:
    """Returns the lines for the result screen."""
    best, following = context.progress.best(entry.level).run, following_level(entry)
    was_locked = following is not None and not context.is_open(following)
    worlds_before = _worlds_cleared(context)
    context.record(entry, result)
    news = []
    if result.run and best and result.run.score <= best.score:
        news.append(f"Your best is {course.show(best.score)}")
    elif result.run and entry.path and (best or result.clears):
        news.append("New personal best!")
    if following and was_locked:
        opened = context.is_open(following)
        news.append(
            "Next level unlocked!" if opened else "Win or earn a medal to open the next level"
        )
    if (worlds := _worlds_cleared(context)) > worlds_before:
        news.append("All three worlds cleared!" if worlds == len(WORLDS) else "World cleared!")
    return news


def _worlds_cleared(context: Context) -> int:
    has_cleared = context.progress.has_cleared
    return sum(all(has_cleared(level.name) for level in campaign(world)) for world in WORLDS)
