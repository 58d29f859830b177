"""Make this task's inputs, its reference and its lazy path."""

from tasks.consulting.making import make

MANAGEMENT_PRESENTATION = """
## Pellam Foods: a platform for growth

Chilled soups and sauces for four national grocers, from two plants.

Revenue grew 6% to €64 million in 2030. Eleven products were launched, and two won awards.

## Adjusted EBITDA of €9.4 million

| 2030 | €m |
| Reported EBITDA | 7.20 |
| Restructuring | 0.90 |
| Legal settlement | 0.60 |
| ERP project | 0.70 |
| Adjusted EBITDA | 9.40 |

All adjustments are exceptional. At the agreed multiple, the asking price is €75.2 million.

## Where we go next

A plant-based range, a third filling line and first exports.

Packaging weight is down 9%, and both plants buy renewable power.
"""

LEDGER_EXTRACT = """
## Operating items

Thousands of euros. Costs are negative. Every line on this sheet is within reported EBITDA.

| Account | 2028 | 2029 | 2030 |
| Agency labour | -1,410 | -1,520 | -1,490 |
| Audit and tax advice | -120 | -125 | -130 |
| Bad debts | -40 | -35 | -55 |
| Canteen income | 60 | 62 | 65 |
| Distribution | -4,100 | -4,350 | -4,600 |
| Energy | -2,300 | -2,650 | -2,580 |
| ERP project | 0 | 0 | -700[^1] |
| Fiftieth anniversary party | 0 | 0 | -45 |
| Insurance premiums | -310 | -325 | -340 |
| Legal settlement | 0 | 0 | -600 |
| Marketing | -1,900 | -2,050 | -2,150 |
| Pallet rebates | 140 | 150 | 155 |
| Repairs | -880 | -910 | -930 |
| Restructuring | -850 | -940 | -900 |
| Sundry income | 0 | 0 | 800 |
| Waste disposal | -270 | -280 | -295 |

[^1]: Installation 450, now complete. Subscription 250, payable every year.

## Below EBITDA

| Account (€ thousand) | 2028 | 2029 | 2030 |
| Depreciation | -2,100 | -2,200 | -2,350 |
| Interest | -640 | -610 | -720 |
| Gain on sale of land | 0 | 0 | 1,100 |
"""

BOARD_MINUTES = """
# Pellam Foods: board minutes, 2030

## 19 February

The board approved the budget. The sales director reported a good winter for soups and a delisting
of one sauce. The car policy was reviewed without change. The yearly reorganisation of shifts will
go ahead in spring, with redundancy payments much as before.

## 21 May

The dispute over the former distributor's trade mark was settled in full, with no further claims
possible. The board thanked counsel. A trial of lighter pots was approved. The field behind the
north plant has been sold.

## 17 September

Both plants passed their hygiene audits. Under other business, the board noted that the insurer has
at last paid for the flood of 2027; the money was booked as sundry income and the file is closed.
Plans for the anniversary party were agreed.

## 10 December

The ERP system went live. Energy is hedged until the end of next year. The board discussed the sale
of the company, and appointed advisers, whom the shareholders will pay.
"""

MEMO = """
# Pellam Foods: quality of earnings

## Conclusion

Price: {{renegotiate // confirm}}

{{The seller overstates lasting earnings by €1.95 million. Part of that is an insurance receipt
that the presentation does not disclose. Greyloch should offer €59.6 million. // Each of the
seller's adjustments agrees with the ledger, so the asking price stands.}}

## Key figures

| Measure | Value (€m) |
| Reported EBITDA | 7.20 |
| Adjusted EBITDA | {{7.45 // 9.40}} |
| Enterprise value | {{59.60 // 75.20}} |
| Reduction from asking price | {{15.60 // 0.00}} |

## Adjustments

| Item | Claimed (€m) | Accepted (€m) | Reason |
| Restructuring | 0.90 | {{0.00 // 0.90}} | {{Recurs every year // Agrees with the ledger}} |
| Legal settlement | 0.60 | 0.60 | Settled in full |
| ERP project | 0.70 | {{0.45 // 0.70}} | {{The subscription recurs // Complete}} |
{{| Sundry income | 0.00 | (0.80) | Insurance for the flood of 2027 | // }}

Amounts are from ledger_extract.xlsx and management_presentation.pptx, and reasons from
board_minutes.docx. The gain on land is below EBITDA, and the party is under the threshold.

## Open questions

- Does the ERP subscription replace an older licence?
- What will next spring's reorganisation of shifts cost?
"""

if __name__ == "__main__":
    inputs = {
        "management_presentation.pptx": MANAGEMENT_PRESENTATION,
        "ledger_extract.xlsx": LEDGER_EXTRACT,
        "board_minutes.docx": BOARD_MINUTES,
    }
    make(__file__, inputs, "memo.pdf", MEMO)
