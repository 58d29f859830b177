"""An election with overhang, a house that grows, and a biproportional last tier."""

from types import SimpleNamespace

from .confirm import elect_seat_by_seat
from .divisors import Undecided, elect

PARTIES = ["Anchor", "Beacon", "Civic", "Delta", "Ember", "Furrow", "Granite", "Harbour", "Isles"]
REGIONS = ["Ard", "Brae", "Corr", "Dune", "Esk", "Firth", "Glen", "Holm", "Inch", "Jura", "Kyle"]
SUPPORT = [270, 210, 150, 110, 85, 70, 55, 25, 20]
TRAPS = {
    "regions_alone": "I share each region's total among the parties by their votes there.",
    "overhang_netted": "A party's guarantee is the greater of its trial seats and its districts.",
    "no_bypass": "The parties under the threshold are out, and their winners are independents.",
}


def draw_election(random):
    law = SimpleNamespace(
        down=random.choice([True, False]),
        threshold=random.randint(4, 5),
        bypass=random.randint(3, 4),
        base=random.randint(260, 320),
        floor=random.randint(16, 18),
        mean=random.choice([True, False]),
        tolerated=random.randint(1, 3),
        by_population=random.choice([True, False]),
    )
    people = [random.randint(300_000, 1_200_000) for _ in REGIONS]
    votes = [[n * s * random.randint(600, 1400) // 1_600_000 for n in people] for s in SUPPORT]
    won = [[0] * len(REGIONS) for _ in SUPPORT]
    for region, count in enumerate(people):
        odds = [row[region] ** 3 for row in votes[:7]]
        for party in random.choices(range(7), odds, k=count * law.base // sum(people) * 11 // 20):
            won[party][region] += 1
    # The two smallest parties miss the threshold; one has just enough districts to qualify.
    for party, districts in ((7, law.bypass), (8, random.randrange(1, law.bypass))):
        for region in random.sample(range(len(REGIONS)), districts):
            won[party][region] += 1
    names = random.sample(PARTIES, len(PARTIES))
    return SimpleNamespace(
        law=law,
        people=people,
        votes=dict(sorted(zip(names, votes, strict=True))),
        won=dict(sorted(zip(names, won, strict=True))),
        asked=sorted(names[1:4]),
    )


def table(columns):
    return [["region", *columns], *zip(REGIONS, *columns.values(), strict=True)]


def generate(sibling):
    while True:
        election = draw_election(sibling.random)
        try:
            gold = elect(election)
            wrong = {trap: elect(election, trap) for trap in TRAPS}
        except Undecided:
            continue
        if gold not in wrong.values():
            break
    if gold != elect_seat_by_seat(election):
        raise ValueError("the two methods disagree")
    sibling.render("task.md", regions=REGIONS, asked=election.asked, **vars(election.law))
    sibling.write("data/votes.csv", table({"population": election.people, **election.votes}))
    sibling.write("data/districts.csv", table(election.won))
    sibling.manifest["answer"] = {"value": str(gold), "format": "tuple"}
    for trap, story in TRAPS.items():
        sibling.write(f"wrong/{trap}/reply.md", f"{story}\n\nANSWER: {wrong[trap]}\n")
