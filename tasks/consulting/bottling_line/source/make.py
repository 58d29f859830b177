"""Make this task's inputs, its reference and its lazy path."""

from tasks.consulting.making import make

PROPOSAL = """
## Sparkling: payback in under two years

A new line in Hall B will make 6 million bottles a year for four years, after which it is scrap.

The consumer study, for which we paid €90,000 last autumn, shows strong demand.

## The numbers

| Item | Amount |
| Line, installed | €2,400,000 |
| Price per bottle | €0.70 |
| Variable cost per bottle | €0.45 |
| Added fixed costs a year | €160,000 |
| Gain a year | €1,340,000 |

## Customers love it[^1]

Seven in ten tasters would buy it. All four of our grocers will list it.

Operations is ready: we need only lay in €300,000 of bottles and flavours before the launch, and
hold that stock until the end.

[^1]: The study also found that 30% of the sparkling bottles would be bought instead of a bottle of
our still water.
"""

INVESTMENT_POLICY = """
# Investment policy

Quillon Springs approves a project if its net present value is positive. Payback is not a
criterion.

An appraisal counts every change that the project makes to the cash of the company as a whole,
after tax. Flows fall at the end of each year, apart from those at the start. Ignore inflation and
financing.

| Parameter | Value |
| Discount rate, after tax | 10% |
| Interest on the bank loan | 6% |
| Tax on profit, paid in the same year[^1] | 25% |

[^1]: Plant is depreciated for tax in equal parts over its working life.
"""

MANAGEMENT_ACCOUNTS = """
## Products

| Product | Bottles a year | Price (€) | Variable cost (€) | Allocated overhead (€) |
| Still water | 40,000,000 | 0.55 | 0.35 | 0.08 |
| Cooler refills | 900,000 | 6.00 | 3.90 | 0.70 |

Overhead is head office cost, which does not vary with volume.

## Property

| Building | Use | Rent received a year (€) |
| Hall A | Still water | 0 |
| Hall B | Let to a neighbour | 160,000[^1] |
| Yard | Lorry parking | 0 |

[^1]: The tenant would renew for four more years, unless we need the hall.
"""

MEMO = """
# Appraisal of the sparkling line

## Recommendation

Decision: {{reject // approve}}

{{The line loses about €70,000 in today's money, so it fails the test in investment_policy.pdf. The
proposal counts the new sales, but not what the company gives up for them. // The line earns far
more than the 10% that investment_policy.pdf asks for.}}

## Key figures

| Measure | Value |
| Initial outlay | {{€2,700,000 // €2,400,000}} |
| Annual operating gain | {{€820,000 // €1,340,000}} |
| Annual tax | {{€55,000 // €185,000}} |
| Annual cash flow | {{€765,000 // €1,155,000}} |
| Net present value | {{-€70,149 // €1,261,195}} |

## Cash flows

| Year | Cash flow (€) | Present value (€) |
| Year 0 | {{(2,700,000) | (2,700,000) // (2,400,000) | (2,400,000)}} |
| Year 1 | {{765,000 | 695,455 // 1,155,000 | 1,050,000}} |
| Year 2 | {{765,000 | 632,231 // 1,155,000 | 954,545}} |
| Year 3 | {{765,000 | 574,756 // 1,155,000 | 867,769}} |
| Year 4 | {{1,065,000 | 727,409 // 1,155,000 | 788,881}} |

The gain in proposal.pptx is €1,340,000. {{From it I take €360,000 of margin on displaced still
water and €160,000 of lost rent for Hall B (management_accounts.xlsx). Stock of €300,000 is paid
for at the start and released at the end. // }} Tax is after depreciation of €600,000 a year. The
consumer study is already paid for, and is left out.

## Risks

{{The result is close. It turns positive if under 27.5% of the bottles displace still water, or if
the line can stand somewhere that earns no rent. Test both before dropping the idea. // Demand may
be lower than the study suggests.}}
"""

if __name__ == "__main__":
    inputs = {
        "proposal.pptx": PROPOSAL,
        "investment_policy.pdf": INVESTMENT_POLICY,
        "management_accounts.xlsx": MANAGEMENT_ACCOUNTS,
    }
    make(__file__, inputs, "memo.docx", MEMO)
