from tests.monkey import Monkey


def test_a_short_monkey_run_reaches_every_screen_and_crashes_none(home):
    monkey = Monkey(home, seed=0)
    monkey.run(3_800)
    screens = {"Editor", "TrainingScreen", "RaceScene", "CabinetScene", "TitleMenu", "LessonList"}
    screens |= {"ResultScene", "ReviewScene", "GameOver"}
    assert screens <= set(monkey.scenes)
