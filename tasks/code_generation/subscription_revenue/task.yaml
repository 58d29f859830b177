track: code_generation
files:
- bridge.sql
siblings: 19
limits:
  seconds: 10
cases:
  command: sh -c "python data/run.py bridge.sql input/ledger.sql > output/bridge.csv"
family: subscription_revenue
