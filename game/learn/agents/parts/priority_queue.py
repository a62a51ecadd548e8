"""A queue of states, the most urgent first. Unlike `heapq`'s, an entry can be made more urgent."""

import numpy as np


class PriorityQueue:
    """A binary heap whose places count from 1."""

    def __init__(self, n_states: int) -> None:
        self.length = 0
        self.heap = np.zeros(n_states + 1, np.int32)
        self.places = np.zeros(n_states, np.int32)  # 0 for a state that is not queued.
        self.priorities = np.zeros(n_states)

    def push(self, state: int, priority: float) -> None:
        """Adds the state, or raises its priority."""
        heap, places, priorities = self.heap, self.places, self.priorities
        place = places[state]
        if place == 0:
            self.length += 1
            place = self.length
        elif priority <= priorities[state]:
            return
        priorities[state] = priority
        while place > 1 and priorities[heap[place // 2]] < priority:
            heap[place] = parent = heap[place // 2]
            places[parent] = place
            place //= 2
        heap[place], places[state] = state, place

    def pop(self) -> int:
        heap, places, priorities = self.heap, self.places, self.priorities
        top: int = heap[1]
        last = heap[self.length]
        self.length -= 1
        place, child = 1, 2
        while child <= self.length:
            if child < self.length and priorities[heap[child + 1]] > priorities[heap[child]]:
                child += 1
            if priorities[heap[child]] <= priorities[last]:
                break
            heap[place] = state = heap[child]
            places[state] = place
            place, child = child, 2 * child
        heap[place], places[last] = last, place
        places[top] = 0
        return top
