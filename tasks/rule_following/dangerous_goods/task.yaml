track: rule_following
siblings: 13
answer:
  value: D3
  format: choice
  choices:
  - D1
  - U1
  - D2
  - U2
  - D3
  - U3
  - D4
  - U4
  - D5
  - U5
  - D6
  - U6
  - D7
  - U7
  - ASHORE
  analysis_max_words: 80
family: dangerous_goods
