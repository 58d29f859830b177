track: rule_following
siblings: 14
answer:
  value: HAZEL
  format: choice
  choices:
  - ALDER
  - BIRCH
  - CEDAR
  - ELM
  - FIR
  - HAZEL
  - LARCH
  - MAPLE
  - OAK
  - PINE
  - ROWAN
  analysis_max_words: 80
family: crew_duty
