track: math_reasoning
siblings: 15
answer:
  value: 14463006033237380973/15625000000000000000
  format: fraction
family: grid_reliability
