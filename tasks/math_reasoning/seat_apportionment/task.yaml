track: math_reasoning
siblings: 15
answer:
  value: (355, 4, 6, 3, 2, 2, 4, 6, 3, 3, 3, 3, 11, 5, 6, 4, 5, 12, 6, 5, 7, 6, 9, 4, 8, 4, 3, 5, 7, 7,
    4, 5, 7, 5)
  format: tuple
family: seat_apportionment
