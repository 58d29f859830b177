"""Make this task's inputs, its reference and its lazy path."""

from tasks.consulting.making import make

TENDER_RULES = """
# Tender T-2031-07: payroll service

The contract runs for three years from 1 October 2031.

## Gates

A bid that fails a gate is excluded. It is costed for the record, but takes no part in any score.

| Gate | Requirement |
| G1 | A security certificate that is valid on the first day of the contract |
| G2 | Liability insurance of at least €2 million |

## Scores

Cost is the set-up charge and all service fees over the term. The price score is 100 times the
lowest compliant cost, divided by the bid's cost.

The panel marks method, team and transition out of 100. The quality score weights them 50%, 30% and
20%.

The total is 40% of the price score and 60% of the quality score.[^1] The highest total wins.
Written clarifications replace what a bid first said.

[^1]: Calculate without rounding, and record each score to one decimal.
"""

BIDS = """
## Prices

| Bidder | Code | Set-up (€) | Service fee (€) |
| Aldermoor Services | ALD | 60,000 | 180,000 |
| Brindle Payroll | BRI | 40,000 | 55,000[^1] |
| Corvane Systems | COR | 30,000 | 140,000 |
| Dunmere Bureau | DUN | 90,000 | 190,000 |

Fees are entered as quoted. The form asked for a yearly fee.

[^1]: Quoted per quarter.

## Gates

| Code | Certificate valid until | Insurance (€) |
| ALD | 2033-02-28 | 2,000,000 |
| BRI | 2032-06-30 | 5,000,000 |
| COR | 2031-08-31 | 3,000,000 |
| DUN | 2032-11-30 | 1,000,000 |

## Panel marks

| Code | Method | Team | Transition |
| ALD | 80 | 80 | 70 |
| BRI | 90 | 80 | 75 |
| COR | 85 | 85 | 80 |
| DUN | 90 | 90 | 80 |
"""

CLARIFICATIONS = """
# Clarifications received by 20 June 2031

## Aldermoor Services

Our set-up charge includes two parallel pay runs. Our prices are unchanged.

## Corvane Systems

We intend to renew our certificate. The earliest audit that we could book is in November 2031.

## Dunmere Bureau

Our bid showed the cover of an earlier policy. We enclose the current one, for €4 million.
"""

AWARD_SCHEMA = """
{
  "$schema": "https://json-schema.org/draft/2020-12/schema",
  "type": "object",
  "required": ["tender", "award", "bids"],
  "additionalProperties": false,
  "properties": {
    "tender": {"type": "string", "pattern": "^T-[0-9]{4}-[0-9]{2}$"},
    "award": {
      "type": "object",
      "required": ["bidder", "contract_value_eur", "lead_points", "reason"],
      "additionalProperties": false,
      "properties": {
        "bidder": {"$ref": "#/$defs/code"},
        "contract_value_eur": {"type": "integer"},
        "lead_points": {"type": "number", "description": "Over the second bid, to one decimal"},
        "reason": {"type": "string", "minLength": 40, "maxLength": 300}
      }
    },
    "bids": {
      "description": "By rank, then excluded bids",
      "type": "array",
      "minItems": 4,
      "maxItems": 4,
      "items": {"$ref": "#/$defs/bid"}
    }
  },
  "$defs": {
    "code": {"type": "string", "pattern": "^[A-Z]{3}$"},
    "score": {"type": "number", "minimum": 0, "maximum": 100},
    "bid": {
      "type": "object",
      "required": ["bidder", "status", "rank", "cost_eur", "scores"],
      "additionalProperties": false,
      "properties": {
        "bidder": {"$ref": "#/$defs/code"},
        "status": {"enum": ["compliant", "excluded"]},
        "failed_gate": {"enum": ["G1", "G2"]},
        "rank": {"type": ["integer", "null"]},
        "cost_eur": {"type": "integer", "description": "Over the whole term"},
        "scores": {
          "type": ["object", "null"],
          "required": ["price", "quality", "total"],
          "maxProperties": 3,
          "additionalProperties": {"$ref": "#/$defs/score"}
        }
      },
      "if": {"properties": {"status": {"const": "excluded"}}},
      "then": {
        "required": ["failed_gate"],
        "properties": {"rank": {"type": "null"}, "scores": {"type": "null"}}
      },
      "else": {
        "not": {"required": ["failed_gate"]},
        "properties": {"rank": {"type": "integer"}, "scores": {"type": "object"}}
      }
    }
  }
}
"""

SCORECARD = """
{
  "tender": "T-2031-07",
  "award": {
    "bidder": "{{DUN // BRI}}",
    "contract_value_eur": {{660000 // 205000}},
    "lead_points": {{2.4 // 25.2}},
    "reason": "{{Its lead in quality outweighs a higher cost than that of ALD. //
It is by far the cheapest bid, and its quality is good.}}"
  },
  "bids": [
    {
      "bidder": "{{DUN // BRI}}", "status": "compliant", "rank": 1, "cost_eur": {{660000 //
205000}},
      "scores": {"price": {{90.9 // 100.0}}, "quality": {{88.0 // 84.0}}, "total": {{89.2 // 90.4}}
}
    },
    {
      "bidder": "{{ALD // DUN}}", "status": "compliant", "rank": 2, "cost_eur": {{600000 //
660000}},
      "scores": {"price": {{100.0 // 31.1}}, "quality": {{78.0 // 88.0}}, "total": {{86.8 // 65.2}}
}
    },
    {
      "bidder": "{{BRI // ALD}}", "status": "compliant", "rank": 3, "cost_eur": {{700000 //
600000}},
      "scores": {"price": {{85.7 // 34.2}}, "quality": {{84.0 // 78.0}}, "total": {{84.7 // 60.5}}
}
    },
    {
      "bidder": "COR", "status": "excluded", "failed_gate": "G1", "rank": null,
      "cost_eur": 450000, "scores": null
    }
  ]
}
"""

if __name__ == "__main__":
    inputs = {
        "tender_rules.docx": TENDER_RULES,
        "bids.xlsx": BIDS,
        "clarifications.pdf": CLARIFICATIONS,
        "award_schema.json": AWARD_SCHEMA,
    }
    make(__file__, inputs, "scorecard.json", SCORECARD)
