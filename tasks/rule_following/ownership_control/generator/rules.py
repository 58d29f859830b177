"""The takeover rules, with control spread outwards from each investor."""

INVESTORS = range(6)
COMPANIES = range(6, 18)
TRAPS = {
    "late_start": "I skipped the first 40 deals, as later ones overtake them.",
    "other_deals_skipped": "I settled only the deals in shares of the company asked about.",
    "direct_holdings_only": "I counted only the shares that an investor holds in their own name.",
    "half_is_control": "I took exactly the threshold as enough for control.",
    "no_sell_out": "I left the small holders in place when control changed.",
}


def controllers(case, held, trap=""):
    """Map each investor to itself, and each controlled company to its investor."""
    needed, control = case.threshold + (trap != "half_is_control"), {}
    for investor in INVESTORS:
        control[investor], group, votes = investor, [investor], {}
        for member in group:
            for company, shares in held[member].items():
                votes[company] = votes.get(company, 0) + shares
                if votes[company] >= needed and company not in control:
                    control[company] = investor
                    if trap != "direct_holdings_only":
                        group.append(company)
    return control


def moved(held, company, seller, buyer, shares):
    after = list(held)
    after[seller] = held[seller] | {company: held[seller].get(company, 0) - shares}
    after[buyer] = held[buyer] | {company: held[buyer].get(company, 0) + shares}
    return after


def settle(case, held, control, deal, trap=""):
    """Return the holdings and the control after a deal."""
    company, seller, buyer, asked = deal
    shares = min(asked, held[seller].get(company, 0))
    if not shares or buyer not in control:
        return held, control
    after = moved(held, company, seller, buyer, shares)
    then = controllers(case, after, trap)
    if then.get(company) not in (None, control.get(company)) and trap != "no_sell_out":
        outsiders = [
            (stakes[company] * (-1 if case.largest_sells else 1), holder)
            for holder, stakes in enumerate(after)
            if stakes.get(company) and then.get(holder) != then[company]
        ]
        if outsiders:
            size, holder = min(outsiders)
            after = moved(after, company, holder, buyer, abs(size))
            then = controllers(case, after, trap)
    owners = list(then.values())
    if any(owners.count(investor) - 1 > case.cap for investor in INVESTORS):
        return held, control
    return after, then


def outcome(case, trap=""):
    held = case.held
    control = controllers(case, held, trap)
    for deal in case.deals[40:] if trap == "late_start" else case.deals:
        if deal[0] == case.asked or trap != "other_deals_skipped":
            held, control = settle(case, held, control, deal, trap)
    return held, control


def standing(held, control, company):
    """Return the company's investor and that investor's votes, or None."""
    if company not in control:
        return None
    group = [member for member in control if control[member] == control[company]]
    return control[company], sum(held[member].get(company, 0) for member in group)


def decide(case, trap):
    found = standing(*outcome(case, trap), case.asked)
    return f"{case.names[found[0]]}_{found[1]}" if found else "NONE"
