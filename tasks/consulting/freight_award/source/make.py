"""Make this task's inputs, its reference and its lazy path."""

from tasks.consulting.making import make

VOLUMES = """
## Next year

| Destination | Volume (metric tonnes) | Current rate ($ per tonne) |
| Easton | 12,000 | 45.00 |
| Fallow Creek | 5,000 | 58.00 |
| Granite Bay | 2,000 | 85.00 |
| Hollis | 1,000[^1] | 130.00 |

[^1]: Confirmed by sales. The lane stays open all year.
"""

NORTHLINE_OFFER = """
# Northline Haulage: offer to Orrin Minerals

We are pleased to quote for bulk deliveries from your quarry. Rates are fixed for twelve
months.[^1]

| Destination | Rate ($ per tonne) |
| Easton | 42.00 |
| Fallow Creek | 55.00 |
| Granite Bay | 80.00 |
| Hollis | 120.00 |

We run covered tippers, and collect within two working days of an order. Payment is due in 30 days.

[^1]: Rates are per metric tonne, and include fuel and tolls.
"""

PRAIRIE_OFFER = """
# Prairie Bulk Lines: rate proposal

Lower on every lane. Our rates average just $64.00, all in, and are fixed for a year.

| Destination | Rate ($ per ton)[^1] |
| Easton | 41.00 |
| Fallow Creek | 52.00 |
| Granite Bay | 68.00 |
| Hollis | 95.00 |

## Service

Every load is tracked, and weighed on a certified scale. We collect within two working days.
Payment is due in 30 days.

[^1]: Fuel and tolls are included. Weights are billed in tons of 2,000 lb (one pound is 0.45359237
kg).
"""

AWARD = """
## Summary

| Measure | Value |
| Award | =IF(B3<B4,"Northline","Prairie") |
| Northline annual cost | =SUM(Lanes!C2:C5) @"$"#,##0 |
| Prairie annual cost | =SUM(Lanes!D2:D5) @"$"#,##0 |
| Advantage | =ABS(B4-B3) @"$"#,##0 |
| Winning cost per tonne | =MIN(B3:B4)/SUM(Lanes!B2:B5) @"$"0.00 |
| Saving on current spend | =SUMPRODUCT(Lanes!B2:B5,Basis!D2:D5)-MIN(B3:B4) @"$"#,##0 |

{{Prairie's rates look lower only because it bills short tons. Per metric tonne it is dearer on the
two lanes that carry 85% of the volume. // Prairie is cheaper on every lane.}}

## Lanes

| Lane | Tonnes | Northline cost ($) | Prairie cost ($) |
| Easton | 12,000 | =B2*Basis!B2 | =B2*Basis!C2*Basis!B7 |
| Fallow Creek | 5,000 | =B3*Basis!B3 | =B3*Basis!C3*Basis!B7 |
| Granite Bay | 2,000 | =B4*Basis!B4 | =B4*Basis!C4*Basis!B7 |
| Hollis | 1,000 | =B5*Basis!B5 | =B5*Basis!C5*Basis!B7 |

## Basis

| Destination | Northline rate | Prairie rate | Current rate |
| Easton | 42.00 | 41.00 | 45.00 |
| Fallow Creek | 55.00 | 52.00 | 58.00 |
| Granite Bay | 80.00 | 68.00 | 85.00 |
| Hollis | 120.00 | 95.00 | 130.00 |

| Billed tons in a tonne | {{=1000/(2000*0.45359237) @0.00000 // 1}} |

Rates are in dollars, as quoted in northline_offer.docx and prairie_offer.pdf, with fuel and tolls.
Lanes are weighted by volumes.xlsx. {{Prairie's footnote defines its ton as 2,000 lb. // }}
"""

if __name__ == "__main__":
    inputs = {
        "volumes.xlsx": VOLUMES,
        "northline_offer.docx": NORTHLINE_OFFER,
        "prairie_offer.pdf": PRAIRIE_OFFER,
    }
    make(__file__, inputs, "award.xlsx", AWARD)
