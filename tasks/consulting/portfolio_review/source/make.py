"""Make this task's inputs, its reference and its lazy path."""

from tasks.consulting.making import make

REPORTING_STANDARD = """
# Board reporting standard: capital projects

## Measures

Budget is the original budget and all changes that the board has approved. Forecast is spending to
date and the estimate to complete. Overrun is forecast less budget, as a percentage of budget.
Report money in thousands of euros, and percentages to one decimal.[^1]

A project is Red if its overrun is above 10%, Amber if it is above 5%, and otherwise Green. A
manager's own rating is never reported.

## Form

The deck has these four slides, with these titles, in this order, and at most 220 words with notes.

- Summary. At most 60 words. It has the lines Total budget, Total forecast and Total overrun, each
  with a colon and one value. The last is a percentage.
- Projects. One table with the columns Project, Budget, Forecast, Overrun and Status, and units in
  the column heads. One row a project, the highest overrun first. Status is one word.
- Exceptions. One table with the columns Project, Cause and Recovery, with a row for each Red
  project and no other.
- Decisions. One table with the columns Request, Project and Amount, with a row for each change
  that awaits the board.

[^1]: Convert sterling at €1.25 to the pound.
"""

PROJECT_LEDGER = """
## Costs

| Project | Original budget (€k) | Spent to date (k) | To complete (k) |
| Ashby mains | 2,000 | 1,500 | 920 |
| Brook pumps | 1,200 | 900 | 540 |
| Calder meters | 1,000 | 500[^1] | 364[^1] |
| Denholm reservoir | 3,000 | 1,200 | 1,710 |
| Elm laboratory | 600 | 410 | 266 |

Costs are in euros unless noted.

[^1]: In pounds sterling, as the contractor invoices.

## Changes

| Request | Project | Amount (€k) | Board decision |
| CR-11 | Ashby mains | 200 | Approved in March |
| CR-12 | Elm laboratory | 50 | Approved in March |
| CR-13 | Denholm reservoir | 150 | Refused in May |
| CR-14 | Brook pumps | 300 | Tabled for July |
"""

MANAGER_UPDATES = """
## Ashby mains: Amber

Rock under the high street slowed the trenching. The worst section is behind us.

## Brook pumps: Green[^1]

The wet well needed relining, which the survey had missed. We are inside the revised budget of
€1,500k.

Putting off the standby pump would save about €120k.

[^1]: The revised budget assumes CR-14.

## Calder meters: Green

Installation is on schedule, and the ledger shows us well under budget.

## Denholm reservoir and Elm laboratory: Green

Earthworks at Denholm ended early. The laboratory's benches arrive in August.
"""

REVIEW = """
## Summary

Total budget: {{€8,050k // €8,350k}}

Total forecast: {{€8,526k // €8,310k}}

Total overrun: {{5.9% // -0.5%}}

{{Brook pumps is Red and needs a decision in July. Two projects are Amber. // The portfolio is
within budget.}}

## Projects

| Project | Budget (€k) | Forecast (€k) | Overrun (%) | Status |
| {{Brook pumps | 1,200 | 1,440 | 20.0 | Red // Ashby mains | 2,200 | 2,420 | 10.0 | Amber}} |
| {{Ashby mains | 2,200 | 2,420 | 10.0 | Amber // Elm laboratory | 650 | 676 | 4.0 | Green}} |
{{| Calder meters | 1,000 | 1,080 | 8.0 | Amber | //
| Denholm reservoir | 3,000 | 2,910 | -3.0 | Green |}}
| {{Elm laboratory | 650 | 676 | 4.0 | Green // Brook pumps | 1,500 | 1,440 | -4.0 | Green}} |
{{| Denholm reservoir | 3,000 | 2,910 | -3.0 | Green | //
| Calder meters | 1,000 | 864 | -13.6 | Green |}}

## Exceptions

| Project | Cause | Recovery |
| {{Brook pumps | The wet well needed relining | Put off the standby pump // None | | }} |

## Decisions

| Request | Project | Amount (€k) |
| CR-14 | Brook pumps | 300 |

{{The request is €60k more than the forecast needs. // }}
"""

if __name__ == "__main__":
    inputs = {
        "reporting_standard.docx": REPORTING_STANDARD,
        "project_ledger.xlsx": PROJECT_LEDGER,
        "manager_updates.pptx": MANAGER_UPDATES,
    }
    make(__file__, inputs, "review.pptx", REVIEW)
