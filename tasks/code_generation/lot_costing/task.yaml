track: code_generation
siblings: 19
files:
- report.sql
cases:
  command: python data/run_report.py report.sql input output
family: lot_costing
