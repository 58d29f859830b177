"""Make this task's inputs, its reference and its lazy path."""

from tasks.consulting.making import make

AGREEMENT = """
# Hosting agreement

Between Tessaly Retail and Nimbrel Hosting. Signed by both parties on 12 November 2029.

## 4. Availability

Downtime means any minute in which the shop cannot take orders, other than planned maintenance.[^1]
Availability is the share of the minutes in a calendar month that are not Downtime.

## 5. Service credits

For each month Nimbrel credits a share of that month's hosting fee. Only the highest band applies.
Charges for projects earn no credit.

| Availability | Credit |
| below 99.9% | 5% |
| below 99.5% | 10% |
| below 99.0% | 20% |

Credits lapse unless claimed within 30 days after the last day of the quarter.

## 9. Termination

Tessaly may terminate if Availability is below 99.5% in two months of one quarter.

## 14. Changes

No change to this agreement has effect until both parties have signed it.

[^1]: Maintenance is planned only if it was announced at least 72 hours before it began.
"""

AMENDMENT = """
# Amendment 1 to the hosting agreement

Effective date: 1 April 2031. This amendment replaces clauses 4 and 5.

## Availability

Downtime means any minute in which the shop cannot take orders, whatever the cause.

## Service credits

| Availability | Credit |
| below 99.9% | 10% |
| below 99.5% | 20% |
| below 99.0% | 30% |

All other terms stay as they are.

## Signatures

| Party | Signed | Date |
| Tessaly Retail | R. Okonde | 24 March 2031 |
| Nimbrel Hosting[^1] | | |

[^1]: Returned by Nimbrel on 28 March with a request to discuss it at renewal.
"""

OUTAGES = """
date,minutes,type,notice_hours,description
2031-04-06,240,maintenance,168,Database upgrade
2031-04-14,130,incident,,Load balancer fault
2031-04-27,50,incident,,Certificate expired
2031-05-09,310,incident,,Storage failure
2031-05-11,95,maintenance,20,Storage controller replaced
2031-05-23,60,incident,,Network routing
2031-06-08,180,maintenance,96,Operating system patches
2031-06-19,40,incident,,Cache restart
"""

INVOICES = """
## Nimbrel 2031

| Month | Hosting fee (€) | Projects (€) | Invoice total (€) |
| March | 83,000 | 0 | 83,000 |
| April | 84,000 | 12,000 | 96,000 |
| May | 86,000 | 9,500[^1] | 95,500 |
| June | 91,000 | 0 | 91,000 |

[^1]: Checkout redesign, final instalment.
"""

BRIEF = """
# Service credits, second quarter of 2031

## Position

Total credit: {{€21,400 // €60,800}}

Termination right: {{unavailable // available}}

{{Only May fell below 99.5%, and clause 9 needs two such months. A notice of termination would put
Tessaly itself in breach. // All three months fell below 99.5%.}}

## Calculation

| Month | Downtime (minutes) | Availability | Credit |
| April | {{180 // 420}} | {{99.583% // 99.028%}} | {{€4,200 // €16,800}} |
| May | 465 | 98.958% | {{€17,200 // €25,800}} |
| June | {{40 // 220}} | {{99.907% // 99.491%}} | {{€0 // €18,200}} |

Minutes are from outages.csv. Credits are shares of the hosting fees in invoices.xlsx, without
project charges.

## Contract basis

{{Clause 4 of agreement.docx defines it as "any minute in which the shop cannot take orders, other
than planned maintenance". The work of 11 May had 20 hours' notice, not the 72 required, so its 95
minutes count. That takes May into the highest band. // Under amendment.pdf it is "any minute in
which the shop cannot take orders, whatever the cause".}}

## Next steps

Claim deadline: 30 July 2031

Send the claim with the outage log and the maintenance notices.
"""

if __name__ == "__main__":
    inputs = {
        "agreement.docx": AGREEMENT,
        "amendment.pdf": AMENDMENT,
        "outages.csv": OUTAGES,
        "invoices.xlsx": INVOICES,
    }
    make(__file__, inputs, "brief.pdf", BRIEF)
