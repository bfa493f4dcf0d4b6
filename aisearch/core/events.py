"""The kinds of event, and how one is packed into an integer."""

from enum import IntEnum
from typing import NamedTuple


class Kind(IntEnum):
    APPEND = 0  # the node joins the back of OPEN
    INSERT = 1  # the node joins OPEN at position `extra`
    SORT_IN = 2  # the node joins a sorted OPEN
    REDIRECT = 3  # the node takes a cheaper route, `routes[extra]`, and is sorted in again
    CHECK = 4  # the strategy asks whether OPEN is empty; `extra` is its size
    REMOVE = 5  # the node leaves the front of OPEN, and a step begins
    VISIT = 6  # a step begins with the node at the end of the path, which stays in OPEN
    DROP = 7  # the node leaves the front of OPEN, and no step begins
    CLOSE = 8  # the node enters CLOSED
    REOPEN = 9  # the node leaves CLOSED
    PUSH = 10  # the node joins the end of the path
    POP = 11  # the node leaves the end of the path
    EXPAND = 12  # the node's successors are asked for
    DUPLICATE = 13  # a successor repeats this node; it has the next of `actions` and `costs`
    TEST = 14  # the node is tested; `extra` is 1 for a goal
    CUT_OFF = 15  # the node is at the depth limit, or over the bound
    ROUND = 16  # the search begins afresh, under the limit `limits[extra]`
    END = 17  # the search is over

    # Outside path search, each event has a fact. Its family's code says what that is.
    NEW = 18  # the node is generated
    LIST = 19  # the node joins a table
    UNLIST = 20  # the node leaves a table
    TAKE = 21  # the node is chosen to be worked on
    CONNECT = 22  # the node gets a connector to its subproblems
    LABEL = 23  # the node is labelled solvable or unsolvable
    REVISE = 24  # the node's cost is revised, and its best connector marked
    EVALUATE = 25  # a leaf gets its value
    BACK_UP = 26  # the node takes in the value of its latest child
    PRUNE = 27  # the node's remaining moves are cut
    FOLD = 28  # the node has its value from a search below it, which is not logged
    DISCARD = 29  # a new clause is not kept
    DELETE = 30  # an old clause is subsumed by a new one
    MOVE = 31  # a local search moves to the node, or declines to
    BREED = 32  # a generation is complete


GENERATES = (Kind.APPEND, Kind.INSERT, Kind.SORT_IN, Kind.NEW)
BEGINS_STEP = (Kind.REMOVE, Kind.VISIT, Kind.TAKE)
# An event is the integer extra * EXTRA + number * NUMBER + kind.
NUMBER, EXTRA = 2**6, 2**36
# In the innermost loops, even looking up a member of an enum would show.
APPEND, SORT_IN, CHECK, REMOVE = map(int, (Kind.APPEND, Kind.SORT_IN, Kind.CHECK, Kind.REMOVE))
CLOSE, EXPAND, DUPLICATE, TEST = map(int, (Kind.CLOSE, Kind.EXPAND, Kind.DUPLICATE, Kind.TEST))
END, NEW, EVALUATE, BACK_UP = map(int, (Kind.END, Kind.NEW, Kind.EVALUATE, Kind.BACK_UP))


class Event(NamedTuple):
    kind: Kind
    number: int
    extra: int
