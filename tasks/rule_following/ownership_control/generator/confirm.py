"""The second method: numbered share certificates, and control by polling until nothing changes."""

from .rules import COMPANIES, INVESTORS


def poll(case, certificates):
    boss, settled = {investor: investor for investor in INVESTORS}, 0
    while settled < len(boss):
        settled = len(boss)
        for company in [each for each in COMPANIES if each not in boss]:
            ballots = [boss.get(holder) for holder in certificates[company]]
            for investor in INVESTORS:
                if ballots.count(investor) > case.threshold:
                    boss[company] = investor
    return boss


def endorse(holders, seller, buyer, limit):
    numbers = [n for n, holder in enumerate(holders) if holder == seller][:limit]
    return [buyer if n in numbers else holder for n, holder in enumerate(holders)]


def confirm(case):
    book = {
        company: [
            who for who, stakes in enumerate(case.held) for _ in range(stakes.get(company, 0))
        ]
        for company in COMPANIES
    }
    boss = poll(case, book)
    for company, seller, buyer, asked in case.deals:
        draft = book | {company: endorse(book[company], seller, buyer, asked)}
        new = poll(case, draft)
        if company in new and new[company] != boss.get(company):
            holders = draft[company]
            others = sorted({who for who in holders if new.get(who) != new[company]})
            leaver = (max if case.largest_sells else min)(others, key=holders.count, default=None)
            draft[company] = endorse(holders, leaver, buyer, len(holders))
            new = poll(case, draft)
        sizes = [sum(new.get(each) == i for each in COMPANIES) for i in INVESTORS]
        if buyer in boss and max(sizes) <= case.cap:
            book, boss = draft, new
    if case.asked not in boss:
        return "NONE"
    votes = [boss.get(holder) for holder in book[case.asked]].count(boss[case.asked])
    return f"{case.names[boss[case.asked]]}_{votes}"
