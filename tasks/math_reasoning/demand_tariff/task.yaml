# hidden/confirm.py derives the value by two independent methods.
track: math_reasoning
answer:
  value: "1662334"
  format: integer
