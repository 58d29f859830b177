"""Name genome edits on a transcript, and predict the protein of each haplotype."""

import sys
from itertools import product

SITE = 2
RESCUE = True
SKIPS = True
DECAY = 20

AMINO = "FFLLSSSSYY**CC*WLLLLPPPPHHQQRRRRIIIMTTTTNNKKSSRRVVVVAAAADDEEGGGG"
CODE = dict(zip(map("".join, product("TCAG", repeat=3)), AMINO, strict=True))


def reverse(bases):
    return bases[::-1].translate(str.maketrans("ACGT", "TGCA"))


def shared(one, other):
    size = min(len(one), len(other))
    return next((n for n in range(size) if one[n] != other[n]), size)


def trim(old, new):
    """Return how many letters both share at the front, and what differs."""
    front = shared(old, new)
    old, new = old[front:], new[front:]
    back = shared(old[::-1], new[::-1])
    return front, old[: len(old) - back], new[: len(new) - back]


def translate(bases):
    protein = "".join(CODE[bases[n : n + 3]] for n in range(0, len(bases) - 2, 3))
    return "".join(protein.partition("*")[:2])


def protein_change(old, new, same_stop):
    at, lost, gained = trim(old, new)
    if old == new:
        return "="
    if at == len(new):
        return "?"

    def span(first, last):
        return "_".join(f"{old[n]}{n + 1}" for n in sorted({first, last}))

    if new[at] == "*":
        return f"{span(at, at)}*"
    if old[at] == "*" or not same_stop:
        length = len(new) - at if new.endswith("*") else "?"
        return f"{span(at, at)}{new[at]}{'ext' if old[at] == '*' else 'fs'}*{length}"
    if not lost:
        if old[:at].endswith(gained):
            return f"{span(at - len(gained), at - 1)}dup"
        return f"{span(at - 1, at)}ins{gained}"
    if len(lost) == len(gained) == 1:
        return span(at, at) + gained
    return span(at, at + len(lost) - 1) + (f"delins{gained}" if gained else "del")


class Transcript:
    """Works on its own strand. Places count from 0, and spans leave out their end."""

    def __init__(self, genome, strand, start, *exons):
        self.minus, size = strand == "-", len(genome)
        self.bases = reverse(genome) if self.minus else genome
        spans = [(int(a) - 1, int(b)) for a, b in (exon.split("-") for exon in exons)]
        self.exons = sorted((size - b, size - a) if self.minus else (a, b) for a, b in spans)
        self.start = size - int(start) if self.minus else int(start) - 1
        self.places = [place for a, b in self.exons for place in range(a, b)]
        self.first = self.places.index(self.start)
        self.protein = translate("".join(self.bases[p] for p in self.places[self.first :]))
        self.last = self.first + 3 * len(self.protein) - 1

    def placements(self, position, old, new):
        """Return the equal edits (start, end, inserted), from 5' to 3'."""
        front, old, new = trim(old, new)
        start = int(position) - 1 + front
        if self.minus:
            start, new = len(self.bases) - start - len(old), reverse(new)
        end, bases = start + len(old), self.bases
        if old and new:
            return [(start, end, new)]
        while bases[start - 1] == (new[-1] if new else bases[end - 1]):
            start, end, new = start - 1, end - 1, new and bases[start - 1] + new[:-1]
        found = [(start, end, new)]
        while bases[end] == (new[0] if new else bases[start]):
            start, end, new = start + 1, end + 1, new and new[1:] + bases[end]
            found.append((start, end, new))
        return found

    def label(self, place):
        near = min(self.places, key=lambda other: abs(other - place))
        number = self.places.index(near)
        offset = f"{place - near:+}" if place != near else ""
        if number > self.last:
            return f"*{number - self.last}{offset}"
        return f"{number - self.first + (number >= self.first)}{offset}"

    def name(self, start, end, new):
        def span(first, last):
            return "_".join(map(self.label, sorted({first, last})))

        if start == end:
            if self.bases[:start].endswith(new):
                return f"{span(start - len(new), start - 1)}dup"
            return f"{span(start - 1, start)}ins{new}"
        if end - start == len(new) == 1:
            return f"{self.label(start)}{self.bases[start]}>{new}"
        return span(start, end - 1) + (f"delins{new}" if new else "del")

    def damage(self, start, end, _):
        """Return the damaged sites, as (intron, 0 for its donor or 1 for its acceptor)."""
        sites = set()
        for intron in range(len(self.exons) - 1):
            low, high = self.exons[intron][1], self.exons[intron + 1][0]
            for side, site in enumerate((low, high - SITE)):
                if start < site + SITE and end > site:
                    sites.add((intron, side))
        return sites

    def acting(self, placements):
        harmless = [edit for edit in placements if RESCUE and not self.damage(*edit)]
        return (harmless or placements)[-1]

    def blocks(self, sites):
        skipped = {intron + side for intron, side in sites if SKIPS}
        skipped -= {0, len(self.exons) - 1}
        retained = {intron for intron, side in sites if intron + side not in skipped}
        blocks = []
        for number, (low, high) in enumerate(self.exons):
            if number in skipped:
                continue
            if number - 1 in retained and number - 1 not in skipped:
                low = blocks.pop()[0]
            blocks.append((low, high))
        return blocks

    def effect(self, edits):
        blocks = self.blocks({site for edit in edits for site in self.damage(*edit)})
        message, junction = [], 0  # bases with their place; new ones have none
        for low, high in blocks:
            junction, piece = len(message), [(self.bases[p], p) for p in range(low, high)]
            for start, end, new in sorted(edits, reverse=True):
                if (low <= start <= high) if start == end else (start < high and end > low):
                    piece[max(0, start - low) : end - low] = [(base, None) for base in new]
            message += piece
        bases, places = "".join(base for base, _ in message), [place for _, place in message]
        if self.start not in places or not bases.startswith("ATG", places.index(self.start)):
            return "p.0"
        first = places.index(self.start)
        protein = translate(bases[first:])
        end, stops = first + 3 * len(protein), protein.endswith("*")
        same_stop = stops and places[end - 1] == self.places[self.last]
        decay = " NMD" if stops and junction - end > DECAY else ""
        return f"p.{protein_change(self.protein, protein, same_stop)}{decay}"


def solve(text):
    lines = []
    for verb, *words in map(str.split, text.splitlines()):
        if verb == "GENOME":
            genome = words[0]
        elif verb == "TRANSCRIPT":
            transcript = Transcript(genome, *words)
        else:
            calls = [transcript.placements(*word.split(":")) for word in words]
            names = ";".join(transcript.name(*edits[-1]) for edits in sorted(calls))
            effect = transcript.effect([transcript.acting(edits) for edits in calls])
            lines.append(f"c.{names} {effect}\n")
    return "".join(lines)


if __name__ == "__main__":
    print(solve(sys.stdin.read()), end="")
