"""Make this task's inputs, its reference and its lazy path."""

from tasks.consulting.making import make

COHORTS = """
region,account_type,price_rise,app_version,invoicing_system,accounts_at_start,accounts_lost,nps
North,customer,yes,new,Ledgerly,180,33,40
North,customer,no,old,legacy,220,11,34
North,customer,yes,new,legacy,60,3,34
North,customer,no,old,Ledgerly,40,7,42
South,customer,yes,new,Ledgerly,150,26,39
South,customer,no,old,legacy,280,15,38
South,customer,yes,new,legacy,40,2,37
South,customer,no,old,Ledgerly,60,11,42
East,customer,yes,old,Ledgerly,120,22,41
HQ,demo,no,new,legacy,150,90,
East,customer,no,new,legacy,240,11,42
East,customer,yes,old,legacy,60,3,34
East,customer,no,new,Ledgerly,50,9,42
West,customer,yes,old,Ledgerly,150,27,40
West,customer,no,new,legacy,260,13,40
West,customer,yes,old,legacy,40,2,37
West,customer,no,new,Ledgerly,50,9,42
"""

BOARD_UPDATE = """
## Churn doubled in the year of the price rise

Accounts that had the 8% rise left at twice the rate of those that did not.

Sales proposes to reverse the rise from April.

## Leavers tell us that it is price[^1]

| Reason on the cancellation form | Share |
| Price | 61% |
| Moved to a competitor | 14% |
| Support | 11% |
| Mobile app | 6% |
| Other | 8% |

[^1]: If asked: Price is preselected on the form, and accounts closed automatically keep the
preselected reason.

## The year in operations

Support answered in 5.1 hours on average, against 4.8 the year before.

The new mobile app reached about half of all accounts.

Invoicing moved to Ledgerly for the first wave of accounts, on time and on budget.

The Leeds office moved to a larger floor, and staff turnover fell.

## Commercial facts

| Item | 2030 |
| Annual revenue per paying account | €4,800 |
| List price for new customers | €5,400 |
| Cost of winning an account | €3,100 |
| Trade fairs attended | 7 |
"""

INTERVIEWS = """
# Interviews with former and current customers

Notes by the customer success team, January 2031, in the order of the calls.

## Practice manager, North, left in May

Everything costs more than it did, software included. We looked at two other products in spring and
did not think much of either. The calendar colours were hard to tell apart. In the end the decision
was rather made for us, as we were locked out one Monday.

## Owner, South, still a customer

I grumbled about the rise, but moving six years of appointments would cost me far more. I would
like text reminders in Polish.

## Receptionist, East, left in August

The new app logs me out too often. Support were pleasant, though it took them a day. I was not told
why we changed.

## Owner, West, left in September

We never had the increase, since we were on a fixed deal. Our direct debit stopped without a word
and the invoices went to a mailbox nobody reads. Three reminders later the account was closed. I
had patients waiting, so I signed elsewhere that afternoon.

## Group buyer, North, still a customer

A competitor offered us a fifth off. Their product cannot handle several sites, so we stayed.
Reports could be faster.

## Owner, East, left in June

I sold the practice and retired. No complaints.

## Bookkeeper, South, left in October

The invoice suddenly came from a name I did not know, so I took it for a fraud and did not pay.
Nobody rang us.

## Practice manager, West, still a customer

The training videos are too long. Price is about what others charge. We like the waiting list
feature very much.
"""

DECK = """
## Answer: {{fix invoicing, and keep the price // reverse the price rise}}

Main driver: {{billing // price}}

{{Accounts that moved to Ledgerly left at over three times the rate of the rest. The price rise
only looks guilty because most of those accounts also had it. // Accounts that had the rise left
twice as often, and 61% of leavers name price.}}

## Evidence

| Measure | Value |
| Overall churn | 10.2% |
| Churn when exposed | {{18.0% // 14.8%}} |
| Churn when not exposed | {{5.0% // 7.2%}} |
| Excess accounts lost | {{104 // 61}} |
| Annual revenue lost | {{€499,200 // €292,800}} |

{{Within each invoicing system, churn is the same with and without the rise. The cancellation form
misleads, as Price is preselected. // The cancellation form agrees.}} Demo accounts are left out.

## Voice of the customer

{{"Our direct debit stopped without a word and the invoices went to a mailbox nobody reads." Owner,
West, who never had the rise // "Everything costs more than it did, software included." Practice
manager, North}}

## Actions

| Action | Owner | When |
| {{Halt closures and the next wave // Reverse the rise}} | Finance director | This week |
| {{Restore direct debits and addresses // Review list prices}} | Finance director | In 30 days |
| Call every lost account with an offer to return | Customer success | In 60 days |
"""

if __name__ == "__main__":
    inputs = {
        "cohorts.csv": COHORTS,
        "board_update.pptx": BOARD_UPDATE,
        "interviews.docx": INTERVIEWS,
    }
    make(__file__, inputs, "deck.pptx", DECK)
