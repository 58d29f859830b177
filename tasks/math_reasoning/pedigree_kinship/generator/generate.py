"""A small closed herd over many overlapping generations, with the flaws of real records."""

from fractions import Fraction
from types import SimpleNamespace

from .confirm import inbreeding_by_gametes
from .kinship import inbreeding

GENERATIONS, BORN = 13, 8
TRAPS = {
    "dna_tests_ignored": "I take every parent from the herdbook.",
    "twins_as_siblings": "The twins have the same parents, so they are full siblings.",
    "ancestors_not_inbred": "Each common ancestor counts as if it were not inbred itself.",
}


def draw_parents(random, herd, elders):
    """Mostly from the last generation, so that the pedigree is deep as well as wide."""

    def pick(sex, count):
        pool = elders[-2 * BORN :] if random.random() < 0.3 else elders[-BORN:]
        return random.sample([tag for tag in pool if herd.sex[tag] == sex], count)

    [sires] = random.choices([0, 1, 2], [1, 24, 4])
    return pick("M", sires), *pick("F", 1)


def draw_herd(random, on_x):
    herd = SimpleNamespace(on_x=on_x, sex={}, listed={}, true={}, twins={})
    herd.first_sire = random.choice([Fraction(1, 2), Fraction(3, 4)])
    tags = iter(random.sample(range(200, 1000), GENERATIONS * BORN))
    twin_years = random.sample(range(3, GENERATIONS - 2), 3)
    for generation in range(GENERATIONS):
        elders, young = list(herd.sex), [next(tags) for _ in range(BORN)]
        for tag, sex in zip(young, random.choice(["MMFFMFMF", "FFMMFMFM"]), strict=True):
            herd.sex[tag] = sex
            parents = draw_parents(random, herd, elders) if elders else ([], None)
            herd.listed[tag] = herd.true[tag] = parents
        if generation in twin_years:
            herd.twins[young[1]] = young[0]
            herd.listed[young[1]] = herd.true[young[1]] = herd.true[young[0]]
        if elders:
            tested = random.choice(young[2:])
            (sires, dam), listed = draw_parents(random, herd, elders), herd.listed[tested]
            herd.true[tested] = (
                (sires[:1] or listed[0], listed[1]) if generation % 3 else (listed[0], dam)
            )
    cows = [tag for tag in list(herd.sex)[:BORN] if herd.sex[tag] == "F"]
    herd.inbred = {tag: Fraction(random.randint(1, 3), 8) for tag in cows[:2]}
    herd.bull, herd.cow = (random.choice([t for t in young if herd.sex[t] == s]) for s in "MF")
    return herd


def records(herd):
    book, tests = [("animal", "sex", "sire", "dam")], [("animal", "parent", "true_parent")]
    for tag, (sires, dam) in herd.listed.items():
        book.append((tag, herd.sex[tag], dam and ("/".join(map(str, sires)) or "?"), dam))
        true_sires, true_dam = herd.true[tag]
        if true_sires != sires:
            tests.append((tag, "sire", *true_sires))
        if true_dam != dam:
            tests.append((tag, "dam", true_dam))
    return book, tests


def generate(sibling):
    on_x = sibling.spread([False, False, False, False, True])
    while True:
        herd = draw_herd(sibling.random, on_x)
        gold = inbreeding(herd)
        # A large denominator shows that the answer draws on the whole depth of the pedigree.
        if gold.denominator < 2 ** (19 if on_x else 24):
            continue
        wrong = {trap: inbreeding(herd, trap) for trap in TRAPS}
        if gold not in wrong.values():
            break
    if gold != inbreeding_by_gametes(herd):
        raise ValueError("the two methods disagree")
    book, tests = records(herd)
    sibling.render("task.md", **vars(herd))
    sibling.write("data/herdbook.csv", book)
    sibling.write("data/dna_tests.csv", tests)
    sibling.manifest["answer"] = {"value": str(gold), "format": "fraction"}
    for trap, story in TRAPS.items():
        sibling.write(f"wrong/{trap}/reply.md", f"{story}\n\nANSWER: {wrong[trap]}\n")
