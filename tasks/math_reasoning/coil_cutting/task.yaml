track: math_reasoning
siblings: 15
answer:
  value: 2371935
  format: integer
family: coil_cutting
