track: rule_following
siblings: 13
answer:
  value: 15
  format: choice
  choices:
  - 0
  - 1
  - 2
  - 3
  - 4
  - 5
  - 6
  - 7
  - 8
  - 9
  - 10
  - 11
  - 12
  - 13
  - 14
  - 15
  analysis_max_words: 80
family: residence_days
