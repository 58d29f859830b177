"""A season of claims through three treaties, the last with an hours clause to be optimised."""

from types import SimpleNamespace

from .confirm import settle_by_totals
from .treaties import settle

TRAPS = {
    "best_window_first": "I take the best window, then the best that still fits, and so on.",
    "windows_start_at_losses": "I search the windows that start at the hour of a wind claim.",
    "no_aggregate_deductible": "Each layer pays from its first loss on.",
}


def draw_programme(random):
    def layer(attachment, limit, reinstatements):
        return SimpleNamespace(
            attachment=attachment,
            limit=limit,
            deductible=random.randrange(150, 600, 25),
            premium=random.randint(210, 590),
            prices=sorted(random.choices([0, 50, 75, 100, 125], k=reinstatements)),
        )

    attachment, limit = random.randrange(340, 420, 10), random.randrange(260, 340, 10)
    return SimpleNamespace(
        line=random.randrange(700, 950, 50),
        lines=random.randint(3, 5),
        layers=[layer(attachment, limit, 9), layer(attachment + limit, 2 * limit, 11)],
        drop_down=random.choice([True, False]),
        timed=random.choice([True, False]),
        term=2400,
        windows=random.randint(11, 13),
        hours=random.choice([72, 96]),
        warranty=random.randint(2, 3),
        per_claim=random.randrange(450, 600, 25),
        retention=random.randrange(300, 550, 50),
        cover=random.randrange(1800, 2300, 50),
    )


def draw_claims(random, programme):
    """Wind claims come in spells longer than a window, so that windows compete for them."""
    wind = []
    for start in (150, 900, 1650):
        wind += random.sample(range(start, start + 5 * programme.hours), 32)
    fire = random.sample([hour for hour in range(2300) if hour not in wind], 24)
    claims = []
    for hour in sorted(wind + fire):
        insured = random.randrange(400, 6500, 10)
        percent = random.randint(8, 55) if hour in wind else random.randint(30, 99)
        claims.append((hour, "wind" if hour in wind else "fire", insured, insured * percent // 101))
    return claims


def generate(sibling):
    while True:
        programme = draw_programme(sibling.random)
        claims = draw_claims(sibling.random, programme)
        gold = settle(programme, claims)
        # With both layers used up, their total could be read off the table.
        if gold[1] == sum(layer.limit * (len(layer.prices) + 1) for layer in programme.layers):
            continue
        wrong = {trap: settle(programme, claims, trap) for trap in TRAPS}
        if gold not in wrong.values():
            break
    if gold != settle_by_totals(programme, claims):
        raise ValueError("the two methods disagree")
    sibling.render("task.md", **vars(programme))
    sibling.write("data/claims.csv", [("hour", "peril", "insured", "loss"), *claims])
    sibling.manifest["answer"] = {"value": str(gold), "format": "tuple"}
    for trap, story in TRAPS.items():
        sibling.write(f"wrong/{trap}/reply.md", f"{story}\n\nANSWER: {wrong[trap]}\n")
