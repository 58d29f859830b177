track: code_generation
siblings: 18
files:
- solution.py
cases:
  command: python solution.py --input input --output output
  tolerance: 0.000101
family: drillhole
