"""A proof checker that shares no code with the prover. It reads only the printed clauses."""

import re


def parse(text):
    """A set of (sign, atom), with terms as nested tuples and variables as strings."""
    tokens = re.findall(r"'[^']*'|[^\s(),¬∨]+|[(),¬∨]", text)[::-1]

    def term():
        found = [tokens.pop()]
        if tokens[-1:] == ["("]:
            while tokens.pop() != ")":
                found.append(term())
        return tuple(found)

    literals = set()
    while tokens and text != "NIL":
        sign = tokens[-1] != "¬" or not tokens.pop()
        literals.add((sign, term()))
        del tokens[-1:]
    return literals


def tagged(term, names, tag):
    """Its variables made unlike any other clause's."""
    if len(term) == 1 and term[0] in names:
        return term[0] + tag
    return term[0], *(tagged(part, names, tag) for part in term[1:])


def read(clause, tag):
    return {(sign, tagged(atom, clause.variables, tag)) for sign, atom in parse(str(clause))}


def walk(term, bound):
    while isinstance(term, str) and term in bound:
        term = bound[term]
    return term if isinstance(term, str) else (term[0], *(walk(part, bound) for part in term[1:]))


def contains(term, name):
    return term == name or (isinstance(term, tuple) and any(contains(t, name) for t in term[1:]))


def unify(pairs, bound, fixed=""):
    """Variables that end in `fixed` may not be bound."""
    for a, b in pairs:
        a, b = walk(a, bound), walk(b, bound)
        a, b = (b, a) if isinstance(b, str) and not (fixed and b.endswith(fixed)) else (a, b)
        if a == b:
            continue
        if isinstance(a, str):
            if contains(b, a) or (fixed and a.endswith(fixed)):
                return None
            bound = bound | {a: b}
        elif (
            isinstance(b, str)
            or (a[0], len(a)) != (b[0], len(b))
            or (bound := unify(zip(a[1:], b[1:], strict=True), bound, fixed)) is None
        ):
            return None
    return bound


def implies(literals, claimed, bound):
    """Whether an instance of the literals lies within the claimed clause."""
    if not literals:
        return True
    (sign, atom), *rest = literals
    ways = (unify([(atom, other)], bound, "#c") for same, other in claimed if same == sign)
    return any(way is not None and implies(rest, claimed, way) for way in ways)


def is_sound(claimed, parents):
    claimed, first, last = read(claimed, "#c"), read(parents[0], "#1"), read(parents[-1], "#2")
    if len(parents) == 1:
        return implies(list(first), claimed, {})
    for one in first:
        for other in last:
            bound = unify([(one[1], other[1])], {}) if one[0] != other[0] else None
            if bound is not None and implies([*first - {one}, *last - {other}], claimed, bound):
                return True
    return False


def is_refutation(rows, premises):
    above = {}
    for number, clause, parents, _ in rows:
        if not (is_sound(clause, [above[n] for n in parents]) if parents else clause in premises):
            return False
        above[number] = clause
    return str(rows[-1].clause) == "NIL"
