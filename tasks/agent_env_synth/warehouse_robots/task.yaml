track: agent_env_synth
files:
- safety.py
- traffic.py
- timetable.json
siblings: 16
limits:
  seconds: 10
family: warehouse_robots
