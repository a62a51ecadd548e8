"""A priority queue of rows, as a binary heap in flat arrays. Places count from 1; 0 is absent."""

from game.learn.memory import Mind, Run


def push(mind: Mind, run: Run, row: int, priority: float) -> None:
    """Adds the row, or raises its priority."""
    heap, places, priorities = mind.heap, mind.heap_place, mind.priority
    place = places[row]
    if place == 0:
        run.queued += 1
        place = run.queued
    elif priority <= priorities[row]:
        return
    priorities[row] = priority
    while place > 1 and priorities[heap[place // 2]] < priority:
        heap[place] = parent = heap[place // 2]
        places[parent] = place
        place //= 2
    heap[place], places[row] = row, place


def pop(mind: Mind, run: Run) -> int:
    heap, places, priorities = mind.heap, mind.heap_place, mind.priority
    top: int = heap[1]
    last = heap[run.queued]
    run.queued -= 1
    place, child = 1, 2
    while child <= run.queued:
        if child < run.queued and priorities[heap[child + 1]] > priorities[heap[child]]:
            child += 1
        if priorities[heap[child]] <= priorities[last]:
            break
        heap[place] = row = heap[child]
        places[row] = place
        place, child = child, 2 * child
    heap[place], places[last] = last, place
    places[top] = 0
    return top
