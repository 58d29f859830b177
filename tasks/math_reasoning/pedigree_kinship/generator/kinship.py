"""Kinship by recursion on the younger animal of a pair."""

from fractions import Fraction
from functools import cache


def inbreeding(herd, trap=None):
    parents = herd.listed if trap == "dna_tests_ignored" else herd.true
    twins = {} if trap == "twins_as_siblings" else herd.twins
    born = {tag: place for place, tag in enumerate(parents)}

    def through_sire(tag, other):
        sires = parents[tag][0]
        chances = (herd.first_sire, 1 - herd.first_sire) if len(sires) == 2 else (1,) * len(sires)
        return sum(p * kinship(sire, other) for p, sire in zip(chances, sires, strict=True))

    def kinship(*pair):
        return ordered(*sorted((twins.get(tag, tag) for tag in pair), key=born.get))

    @cache
    def ordered(older, younger):
        dam, has_one_copy = parents[younger][1], herd.on_x and herd.sex[younger] == "M"
        if older == younger:
            if has_one_copy:
                return Fraction(1)
            own = through_sire(younger, dam) if dam else herd.inbred.get(younger, 0)
            return Fraction(1 + own * (trap != "ancestors_not_inbred"), 2)
        if not dam:
            return Fraction(0)
        if has_one_copy:
            return kinship(dam, older)
        return (through_sire(younger, older) + kinship(dam, older)) / 2

    return kinship(herd.bull, herd.cow)
