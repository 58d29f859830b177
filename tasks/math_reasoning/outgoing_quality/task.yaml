# hidden/confirm.py derives the value by two independent methods.
track: math_reasoning
answer:
  value: "458365/4499507"
  format: fraction
