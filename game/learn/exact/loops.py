"""Finds a loop that pays on average, which has no finite value without a discount."""

import numpy as np

from game.learn.exact.mdp import Mdp
from game.learn.exact.optimise import improve_until_stable
from game.world.level import Cause, UnplayableError, place_of
from game.world.table import Ints, Table
from game.world.tiles import MoveEvent

# A loop that breaks even, such as 0.1 + 0.2 - 0.3, must not pay by rounding.
_TOLL = 1e-11


def refuse_paying_loop(table: Table, mdp: Mdp) -> None:
    """Lets the hero stop anywhere for nothing: only a paying loop is then worth never leaving."""
    one_off = table.has_event(MoveEvent.TREAT | MoveEvent.KEY | MoveEvent.EXIT | MoveEvent.PIT)
    repeatable = mdp.only(~mdp.may(one_off.T))
    best_pay = repeatable.reward.max()
    if best_pay <= 0:
        return
    stop = len(mdp.reward)
    may_stop = Mdp(
        successor=np.vstack([mdp.successor, np.full(mdp.size, mdp.size)]),
        headings=np.column_stack([mdp.headings, np.full(len(mdp.headings), stop)]),
        chance=mdp.chance,
        reward=np.vstack([repeatable.reward - _TOLL * best_pay, np.zeros(mdp.size)]),
        discount=1,
    )

    def refuse_if_endless(actions: Ints) -> Ints:
        chain = may_stop.chain(actions)
        endless = np.flatnonzero(~chain.may_end())
        if not endless.size:
            return actions
        state = endless[chain.reward[endless].argmax()]
        cell = table.cell_at(table.landing[state, actions[state]])
        raise UnplayableError(
            Cause.PAYING_LOOP,
            f"grid {place_of(cell)}: a loop here pays for ever, so with discount 1 the values are "
            "not finite; set discount below 1, or make the loop cost more than it pays",
            (cell,),
        )

    stop_everywhere = np.full(mdp.size, stop)
    improve_until_stable(may_stop, stop_everywhere, np.zeros(mdp.size + 1), refuse_if_endless)
