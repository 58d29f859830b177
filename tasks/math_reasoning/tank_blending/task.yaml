track: math_reasoning
siblings: 15
answer:
  value: (31880, 29652, 43164, 63420, 38768, 11167, 328385, 556477)
  format: tuple
family: tank_blending
