"""Draw a share register and a run of deals, and ask who ends up controlling a busy company."""

from types import SimpleNamespace

from pytest_longwof.authoring.decisions import pose

from .confirm import confirm
from .rules import COMPANIES, INVESTORS, TRAPS, controllers, decide, settle, standing

NAMES = ["ADLER", "BOSCH", "CRUZ", "DIAZ", "EKLUND", "FARAH"]
CHOICES = [*(f"{name}_{votes}" for name in NAMES for votes in range(7, 13)), "NONE"]
SHARES = 12


def draw_register(random):
    held = [{} for _ in range(COMPANIES.stop)]
    for company in COMPANIES:
        sizes = random.choice([(7, 3, 2), (5, 4, 3), (6, 4, 2), (8, 4), (4, 4, 3, 1)])
        others = [each for each in [*INVESTORS, *INVESTORS, *COMPANIES] if each != company]
        for shares in sizes:
            stakes = held[random.choice(others)]
            stakes[company] = stakes.get(company, 0) + shares
    return held


def draw_deal(random, held, control):
    company = random.choice(COMPANIES)
    holders = [who for who, stakes in enumerate(held) if stakes.get(company)]
    seller = random.choice(holders)
    # Buyers lean towards groups that have a stake, or no block would ever be gathered.
    camps = {control[who] for who in holders if who in control}
    allies = [who for who in control if control[who] in camps]
    buyers = [*holders * 6, *allies * 2, *INVESTORS, *COMPANIES]
    buyer = random.choice([who for who in buyers if who not in (seller, company)])
    return company, seller, buyer, random.randint(2, 6)


def cases(random, wanted):
    name, _, votes = wanted.partition("_")
    while True:
        case = SimpleNamespace(
            held=draw_register(random),
            deals=[],
            threshold=SHARES // 2,
            cap=random.randint(2, 3),
            largest_sells=random.random() < 0.5,
        )
        held, control = case.held, controllers(case, case.held)
        if any(list(control.values()).count(each) - 1 > case.cap for each in INVESTORS):
            continue
        for _ in range(170):
            case.deals.append(draw_deal(random, held, control))
            held, control = settle(case, held, control, case.deals[-1])
        traded = [deal[0] for deal in case.deals]
        for case.asked in sorted(COMPANIES, key=traded.count)[4:]:
            investor, found = standing(held, control, case.asked) or (0, "")
            if str(found) == votes:
                case.names = random.sample(NAMES, len(NAMES))
                if votes:
                    case.names.remove(name)
                    case.names.insert(investor, name)
                yield case


def generate(sibling):
    def offer(wanted):
        return cases(sibling.random, wanted)

    case = pose(sibling, CHOICES, offer, decide, confirm, TRAPS)
    label = [*case.names, *(f"C{number}" for number in range(1, len(COMPANIES) + 1))]
    register = [
        (label[company], label[holder], stakes[company])
        for company in COMPANIES
        for holder, stakes in enumerate(case.held)
        if company in stakes
    ]
    deals = [(*(label[party] for party in deal[:3]), deal[3]) for deal in case.deals]
    sibling.write("data/register.csv", [("company", "holder", "shares"), *register])
    sibling.write("data/deals.csv", [("company", "seller", "buyer", "shares"), *deals])
    sibling.render("task.md", company=label[case.asked], shares=SHARES, **vars(case))
