task.md: |
  # Total of an order

  `data/order.csv` lists an order, with prices in cents. A line of 10 pieces or more gets 20 % off.

  What is the total, in cents?
task.yaml: |
  track: math_reasoning
  answer: {value: 2350, format: integer}
data/order.csv: |
  item,pieces,price
  bolt,10,200
  hinge,3,250
wrong/ten_is_not_enough/reply.md: |
  ANSWER: 2750
