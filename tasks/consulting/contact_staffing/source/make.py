"""Make this task's inputs, its reference and its lazy path."""

from tasks.consulting.making import make

FORECAST = """
channel,quarter,contacts,minutes_with_customer
Phone,Q1,72000,6
Phone,Q2,54000,6
Phone,Q3,48000,6
Phone,Q4,66000,6
Email,Q1,26000,8
Email,Q2,21000,8
Email,Q3,19000,8
Email,Q4,24000,8
Chat,Q1,34000,12
Chat,Q2,28000,12
Chat,Q3,26000,12
Chat,Q4,32000,12
"""

STAFF_HANDBOOK = """
# Handbook for customer advisers

## Your hours

You are paid for 260 days a year, of 7.5 hours each. Every day includes two paid breaks of 15
minutes. Hours are annualised, so rotas are longer in winter and shorter in summer.

## Time away

You have 25 days of leave, and the 8 public holidays besides. Everyone spends 4 days a year in
regulatory training, away from customers.

## Pay

The salary is €28,000.[^1] It is paid on the last working day of the month.

## At your desk

Lock your screen when you leave it. Headsets are personal; ask your team leader for new ear pads.

[^1]: Lumora pays a further 20% of salary in pension and social charges.
"""

OPERATIONS_REVIEW = """
# Contact centre: review of 2030

## Service

Waiting times rose in every quarter, and complaints with them. Satisfaction was highest on chat,
where an adviser holds two conversations at once.

After each phone call the adviser spends 90 seconds on notes, which the telephone system does not
count as time with the customer. Email and chat need no such work.

## People

Sickness averaged 7 days an adviser, as in earlier years. Under the agreement with the staff
council, plans may fill no more than 80% of an adviser's time at the desk with handling; the rest
is the wait between contacts.

## Systems

The new knowledge base went live in May. It has not changed handling times.
"""

PLAN = """
## Summary

| Measure | Value |
| Workload hours | =SUM(Workload!D2:D4) |
| Handling hours per adviser | =Capacity!B6 @#,##0.0 |
| Advisers needed | =ROUNDUP(B2/B3,0) |
| Change in headcount | =B4-34 |
| Annual cost | =B4*Assumptions!B7*(1+Assumptions!B8) @"€"#,##0 |
| Decision | {{hire // reduce}} |

{{Only 62% of paid time can go to handling contacts. Dividing by paid hours misses that, and so
shows a surplus where there is a shortage. // The finance director's estimate is confirmed.}}

## Workload

| Channel | Contacts | Adviser minutes each | Hours |
| Phone | 240,000 | {{=6+90/60 @0.0 // 6}} | =B2*C2/60 |
| Email | 90,000 | 8 | =B3*C3/60 |
| Chat | 120,000 | {{=12/2 @0.0 // 12}} | =B4*C4/60 |

{{A call includes its notes. An adviser holds two chats at once. // }}

## Capacity

| Step | Amount |
| Paid days | =Assumptions!B2 |
| Days at work | =B2-Assumptions!B3 |
| Desk hours a day | =Assumptions!B4-Assumptions!B5 @0.0 |
| Desk hours a year | =B3*B4 |
| Of which handling | =B5*Assumptions!B6 @#,##0.0 |

## Assumptions

| Assumption | Value | Source |
| Paid days | 260 | staff_handbook.docx |
| Leave, training and sick days | {{=25+8+4+7 // 0}} | operations_review.pdf and handbook |
| Paid hours a day | 7.5 | staff_handbook.docx |
| Breaks (hours a day) | {{0.5 // 0}} | staff_handbook.docx |
| Occupancy | {{80% // 100%}} | operations_review.pdf |
| Salary (€) | 28,000 | staff_handbook.docx |
| Employer's charges | {{20% // 0%}} | staff_handbook.docx |
"""

if __name__ == "__main__":
    inputs = {
        "forecast.csv": FORECAST,
        "staff_handbook.docx": STAFF_HANDBOOK,
        "operations_review.pdf": OPERATIONS_REVIEW,
    }
    make(__file__, inputs, "plan.xlsx", PLAN)
