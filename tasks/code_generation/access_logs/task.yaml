track: code_generation
siblings: 19
files:
- sessions.sh
cases:
  command: sh sessions.sh input output
family: access_logs
