from tests.monkey import Monkey


def test_a_short_monkey_run_reaches_every_screen_and_crashes_none(home):
    monkey = Monkey(home, seed=0)
    monkey.run(2_200)
    screens = {"Editor", "TrainingScreen", "RaceScene", "Cabinet", "TitleMenu", "LessonList"}
    assert screens <= set(monkey.scenes)
