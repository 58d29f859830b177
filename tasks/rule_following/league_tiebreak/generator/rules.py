"""The league's rules, worked with running totals and a table after every round."""

from itertools import groupby

TRAPS = {
    "no_head_to_head": "I separated clubs level on points by overall goal difference throughout.",
    "cards_reset": "I set a club's cards back to zero at each sanction.",
    "forfeits_ignored": "I kept the score of every match as it was played.",
}


def order(clubs, key, then):
    ranked = sorted(clubs, key=key, reverse=True)
    return [club for _, level in groupby(ranked, key) for club in then(list(level))]


def table(case, points, mutual, difference, goals, trap):
    def overall(clubs):
        return sorted(clubs, key=lambda club: (-difference[club], -goals[club], club))

    def head_to_head(clubs):
        if len(clubs) == 1 or trap == "no_head_to_head":
            return overall(clubs)

        def then(level):
            return head_to_head(level) if case.reapply and level != clubs else overall(level)

        return order(clubs, lambda club: sum(mutual[club][other] for other in clubs), then)

    return order(range(case.clubs), points.__getitem__, head_to_head)


def final_table(case, trap=""):
    points, difference, goals, cards, sanctions = ([0] * case.clubs for _ in range(5))
    mutual = [[0] * case.clubs for _ in range(case.clubs)]
    ranking, banned = list(range(case.clubs)), set()
    for _, matches in groupby(case.matches, lambda match: match.round):
        serving, banned = banned, set()
        for match in matches:
            guilty = [c in serving and c in match.captains for c in match.clubs]
            score = match.goals
            if any(guilty) and trap != "forfeits_ignored":
                score = (3 * (not guilty[0]), 3 * (not guilty[1]))
            for side in (0, 1):
                club, other = match.clubs[side], match.clubs[1 - side]
                margin = score[side] - score[1 - side]
                won = 3 if margin > 0 else int(margin == 0)
                upset = ranking.index(club) - ranking.index(other) >= case.gap
                points[club] += won + case.bonus * (upset and margin > 0 and not any(guilty))
                mutual[club][other] += won
                difference[club] += margin
                goals[club] += score[side]
                cards[club] += match.cards[side]
                if cards[club] >= case.card_limit:
                    cards[club] = 0 if trap == "cards_reset" else cards[club] - case.card_limit
                    sanctions[club] += 1
                    points[club] -= sanctions[club] if case.escalate else 1
                    banned.add(club)
        ranking = table(case, points, mutual, difference, goals, trap)
    return ranking


def decide(case, trap):
    return final_table(case, trap)[case.place - 1]
