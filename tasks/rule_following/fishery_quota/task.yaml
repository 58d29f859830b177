track: rule_following
siblings: 13
answer:
  value: LOON
  format: choice
  choices:
  - AUK
  - COOT
  - EIDER
  - GANNET
  - GULL
  - LOON
  - PETREL
  - SHAG
  - SKUA
  - TERN
  analysis_max_words: 80
family: fishery_quota
