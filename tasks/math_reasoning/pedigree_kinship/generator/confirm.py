"""A second method: a forward table of identity between gene copies, in scaled integers."""

from fractions import Fraction

CERTAIN = 2**128


def inbreeding_by_gametes(herd):
    table, copies = [], {}

    def passed_on(tag, eighths=8):
        return [(copy, eighths // len(copies[tag])) for copy in copies[tag]]

    def new_copy(origins):
        """`origins` are the earlier copies that it may be taken from, with chances in eighths."""
        row = [sum(line[copy] * eighths for copy, eighths in origins) // 8 for line in table]
        for line, value in zip(table, row, strict=True):
            line.append(value)
        table.append([*row, CERTAIN])
        return len(row)

    for tag, (sires, dam) in herd.true.items():
        if tag in herd.twins:
            copies[tag] = copies[herd.twins[tag]]
            continue
        copies[tag] = [new_copy(passed_on(dam) if dam else [])]
        if herd.on_x and herd.sex[tag] == "M":
            continue
        if tag in herd.inbred:
            origins = [(copies[tag][0], int(8 * herd.inbred[tag]))]
        elif len(sires) == 2:
            first = int(8 * herd.first_sire)
            origins = passed_on(sires[0], first) + passed_on(sires[1], 8 - first)
        else:
            origins = passed_on(sires[0]) if sires else []
        copies[tag].append(new_copy(origins))
    sperm, egg = new_copy(passed_on(herd.bull)), new_copy(passed_on(herd.cow))
    return Fraction(table[sperm][egg], CERTAIN)
