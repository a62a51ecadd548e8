"""Which aids are on, and the discount that follows from that."""

from game.learn.agents.traits import Traits
from game.learn.settings import AIDS, Aid, Settings
from game.world.table import Table
from game.world.world import World

STAND_IN_DISCOUNT = 0.99


def aids_of(settings: Settings, traits: Traits, world: World) -> tuple[Aid, ...]:
    wanted = _by_default(settings) if settings.aids is None else settings.aids
    return tuple(aid for aid in usable_aids(settings, traits, world) if aid in wanted)


def usable_aids(settings: Settings, traits: Traits, world: World) -> tuple[Aid, ...]:
    """With free moves and no discount, dawdling ties with leaving. Only then is a stand-in used."""
    if not (traits.aids and isinstance(world, Table)):
        return ()
    dawdles = discount_of(settings, (), world) == 1 and bool(
        ((world.reward == 0) & (world.successor != world.end)).any()
    )
    return tuple(aid for aid in traits.aids if dawdles or aid != "stand-in-discount")


def discount_of(settings: Settings, aids: tuple[Aid, ...], world: World) -> float:
    if "stand-in-discount" in aids:
        return STAND_IN_DISCOUNT
    return float(world.level.discount if settings.discount is None else settings.discount)


def _by_default(settings: Settings) -> set[Aid]:
    """No aid overrides or adds to something that the user has set."""
    if (settings.alpha, settings.epsilon, settings.temperature) != (None, None, None):
        return set()
    aids = set(AIDS)
    if settings.decay is not None or settings.selection != "epsilon-greedy":
        aids -= {"scouting"}
    if settings.initial_value is not None:
        aids -= {"scouting", "optimism"}
    if settings.discount is not None:
        aids -= {"stand-in-discount"}
    return aids
