"""Make this task's inputs, its reference and its lazy path."""

from tasks.consulting.making import make

FACILITY_AGREEMENT = """
# Facility agreement: financial covenants

## 21.1 Definitions

Borrowings means all drawn loans, notes and lease liabilities, but not loans from shareholders.
Amounts in other currencies are converted at the closing rate on the test date.

Cash means bank balances that the company is free to withdraw on the test date.

Net debt means Borrowings less Cash. EBITDA and Interest are those of the four quarters that end on
the test date.

## 21.2 Tests

Leverage, which is Net debt divided by EBITDA, must not exceed the limit for the test date.
Interest cover, which is EBITDA divided by Interest, must be at least 4.00.

| Test date | Leverage limit |
| Up to 30 September 2031 | 3.75 |
| Thereafter | 3.50 |

## 21.3 Cure

The company must tell the lenders of a breach at once. A breach of the leverage test is cured if,
within 45 days after the test date, shareholders pay in enough cash to bring Net debt within the
limit.
"""

TREASURY_REPORT = """
# Treasury report at 31 December 2031

## Debt

| Instrument | Currency | Facility (millions) | Drawn (millions) |
| Term loan | EUR | 96.0 | 96.0 |
| Revolving credit | EUR | 30.0 | 14.0 |
| Private notes | USD | 33.0 | 33.0 |
| Lease liabilities | EUR | 8.0 | 8.0 |
| Shareholder loan | EUR | 12.0 | 12.0 |

One euro bought 1.10 dollars at the close, and 1.20 on average over the year.

## Liquidity

| Balance | €m |
| Current accounts | 12.5 |
| Deposits[^1] | 9.0 |
| Cash and equivalents | 21.5 |

Liquidity is comfortable, and treasury expects the year-end tests to be met.

[^1]: On demand, apart from €4.5m held in escrow for the buyer of the Tarn site until June 2032.
"""

QUARTERLY_RESULTS = """
## Results

| Quarter | Revenue (€k) | EBITDA (€k) | Interest (€k) |
| Q4 2030 | 71,200 | 10,400 | 1,900 |
| Q1 2031 | 66,800 | 8,600 | 2,000 |
| Q2 2031 | 68,100 | 9,100 | 2,050 |
| Q3 2031 | 69,900 | 9,500 | 2,050 |
| Q4 2031 | 70,400 | 9,700 | 2,100 |
"""

CERTIFICATE = """
# Compliance certificate at 31 December 2031

## Statement

Leverage test: {{breached // met}}

Interest test: met

Net debt is {{3.55 // 3.43}} times EBITDA, against a limit of 3.50.

## Calculation

| Measure | Value |
| Borrowings | €148.00m |
| Cash | {{€17.00m // €21.50m}} |
| Net debt | {{€131.00m // €126.50m}} |
| EBITDA | €36.90m |
| Leverage | {{3.55x // 3.43x}} |
| Interest cover | 4.50x |
| Headroom | {{(€1.85m) // €2.65m}} |

## Basis

Clause 21.1 counts only "bank balances that the company is free to withdraw on the test date".
{{The €4.5m in escrow for the Tarn site is therefore left out; with it, the test would seem to be
met. // The balance is that of the treasury report.}} The dollar notes are converted at the closing
rate of 1.10. Leases are counted, and the shareholder loan is not.

## Action

{{Tell the lenders at once, and ask the shareholders to pay in at least €1.85m. // Sign and send
the certificate.}}

{{Cure deadline: 14 February 2032 // }}
"""

if __name__ == "__main__":
    inputs = {
        "facility_agreement.docx": FACILITY_AGREEMENT,
        "treasury_report.pdf": TREASURY_REPORT,
        "quarterly_results.xlsx": QUARTERLY_RESULTS,
    }
    make(__file__, inputs, "certificate.docx", CERTIFICATE)
