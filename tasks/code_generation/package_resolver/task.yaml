track: code_generation
files:
- resolver.py
- installer.py
siblings: 19
limits:
  seconds: 10
cases:
  command: sh -c "PYTHONPATH=data/depot python -m lock < input/index.txt > output/lock.txt"
family: package_resolver
