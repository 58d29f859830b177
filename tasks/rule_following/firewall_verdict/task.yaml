track: rule_following
siblings: 13
answer:
  value: 10.0.0.9
  format: choice
  choices:
  - 10.0.0.2
  - 10.0.0.3
  - 10.0.0.4
  - 10.0.0.5
  - 10.0.0.6
  - 10.0.0.7
  - 10.0.0.8
  - 10.0.0.9
  - 10.0.0.10
  - 10.0.0.11
  - 10.0.0.12
  - 10.0.0.13
  - DROP
  analysis_max_words: 80
family: firewall_verdict
