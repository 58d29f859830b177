track: math_reasoning
siblings: 15
answer:
  value: (103515, 5067, 2198, 19656)
  format: tuple
family: reinsurance_layers
