"""Reading clauses as a student writes them."""

import re
from collections.abc import Iterable

from aisearch.core.logic.clauses import Clause, Literal
from aisearch.core.messages import say
from aisearch.problems.logic.typed import read_formula

EMPTY = re.compile(r"\[\s*]|\{\s*}|空子句")


def lines_of(answer: object) -> list[str]:
    """From a string of lines or a list of them, without blanks, comments and the stub's `...`."""
    parts = answer if isinstance(answer, Iterable) and not isinstance(answer, str) else [answer]
    lines = (line for part in parts if part not in (None, ...) for line in str(part).splitlines())
    return [text for line in lines if (text := line.partition("#")[0].strip()) and text != "..."]


def read_clause(text: str) -> Clause:
    # A v between two literals is a ∨. No clause has a variable there.
    formula = read_formula(
        "NIL"
        if EMPTY.fullmatch(text.strip())
        else re.sub(r"(?<=[\w)]) +[vV] +(?=[^,)])", " ∨ ", text)
    )
    literals = []
    for part in formula[1:] if formula[0] == "∨" else [formula]:
        atom = part[1] if part[0] == "¬" else part
        if atom[0] != "atom":
            raise ValueError(say("written.clause", given=text))
        literals.append(Literal(part[0] != "¬", atom[1]))
    return Clause(literals)
