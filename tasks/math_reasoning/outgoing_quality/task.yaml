track: math_reasoning
siblings: 15
answer:
  value: 69987.989151
  format: number
  tolerance: 0.001
family: outgoing_quality
