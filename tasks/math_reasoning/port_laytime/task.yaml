track: math_reasoning
siblings: 15
answer:
  value: (135267, 31097, 11065, 25417, 48113, 23099)
  format: tuple
family: port_laytime
