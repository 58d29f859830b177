track: code_generation
siblings: 19
files:
- contracts.py
- ledger.py
cases:
  command: env PYTHONPATH=data python -m statement input output
family: leave_accrual
