task.md: |
  # Totals of an order

  Write `solution.py`, which is run as `python solution.py`. It reads `input/order.csv`, with prices
  in cents, and writes each line's item and total to `output/totals.csv`, in the same order. A line
  of 10 pieces or more gets 20 % off, and its total is rounded down to a cent.

  `data/example/` shows an input and its output.
task.yaml: |
  track: code_generation
  files: [solution.py]
  cases:
    command: python solution.py
data/example/input/order.csv: |
  item,pieces,price
  hinge,3,250
data/example/expected/totals.csv: |
  item,total
  hinge,750
hidden/ordinary/input/order.csv: |
  item,pieces,price
  bolt,25,200
  latch,2,415
hidden/ordinary/expected/totals.csv: |
  item,total
  bolt,4000
  latch,830
hidden/edge/input/order.csv: |
  item,pieces,price
  nut,9,30
  washer,10,12
  rivet,11,7
hidden/edge/expected/totals.csv: |
  item,total
  nut,270
  washer,96
  rivet,61
reference/solution.py: |
  import csv

  with open("input/order.csv") as order, open("output/totals.csv", "w") as out:
      totals = csv.writer(out)
      totals.writerow(["item", "total"])
      for line in csv.DictReader(order):
          pieces = int(line["pieces"])
          percent = 80 if pieces >= 10 else 100
          totals.writerow([line["item"], pieces * int(line["price"]) * percent // 100])
wrong/ten_is_not_enough/solution.py: |
  import csv

  with open("input/order.csv") as order, open("output/totals.csv", "w") as out:
      totals = csv.writer(out)
      totals.writerow(["item", "total"])
      for line in csv.DictReader(order):
          pieces = int(line["pieces"])
          percent = 80 if pieces > 10 else 100
          totals.writerow([line["item"], pieces * int(line["price"]) * percent // 100])
