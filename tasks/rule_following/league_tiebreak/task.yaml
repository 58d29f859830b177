track: rule_following
siblings: 13
answer:
  value: Ashby
  format: choice
  choices:
  - Ashby
  - Ashford
  - Ashton
  - Ashwick
  - Bradby
  - Bradford
  - Bradton
  - Bradwick
  - Milby
  - Milford
  - Milton
  - Milwick
  - Norton
  - Oxley
  analysis_max_words: 80
family: league_tiebreak
