track: math_reasoning
siblings: 15
answer:
  value: (17440908, 6686042, 373220)
  format: tuple
family: loan_servicing
