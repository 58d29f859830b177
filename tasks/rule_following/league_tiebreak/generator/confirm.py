"""The second method: each club's season as a list, and places by counting who is ahead."""

from collections import namedtuple

Line = namedtuple("Line", "opponent scored conceded points bonus cards")


def sanctions(case, lines):
    return sum(line.cards for line in lines) // case.card_limit


def places(case, seasons):
    keys = {}
    for club, lines in seasons.items():
        n = sanctions(case, lines)
        fine = n * (n + 1) // 2 if case.escalate else n
        keys[club] = (sum(line.points + line.bonus for line in lines) - fine,)
    # Each pass can only split a group, so one pass a club is more than enough.
    for _ in range(case.clubs if case.reapply else 1):
        keys = {
            club: (*key, sum(x.points for x in seasons[club] if keys[x.opponent] == key))
            for club, key in keys.items()
        }
    for club, lines in seasons.items():
        scored = sum(line.scored for line in lines)
        keys[club] += (scored - sum(line.conceded for line in lines), scored, -club)
    return {club: 1 + sum(key > keys[club] for key in keys.values()) for club in keys}


def confirm(case):
    seasons = {club: [] for club in range(case.clubs)}
    for number in range(1, case.matches[-1].round + 1):
        before = places(case, seasons)
        for match in [each for each in case.matches if each.round == number]:
            at_fault = [
                club
                for club in match.captains
                if sanctions(case, seasons[club]) > sanctions(case, seasons[club][:-1])
            ]
            goals = dict(zip(match.clubs, match.goals, strict=True))
            if at_fault:
                goals = {club: 0 if club in at_fault else 3 for club in goals}
            for club, other, cards in zip(match.clubs, match.clubs[::-1], match.cards, strict=True):
                points = 3 * (goals[club] > goals[other]) + (goals[club] == goals[other])
                earned = points == 3 and not at_fault and before[other] + case.gap <= before[club]
                line = Line(other, goals[club], goals[other], points, earned * case.bonus, cards)
                seasons[club].append(line)
    return next(club for club, place in places(case, seasons).items() if place == case.place)
