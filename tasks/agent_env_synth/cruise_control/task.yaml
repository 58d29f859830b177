track: agent_env_synth
files:
- pid.py
- acc.py
- simulate.py
- gains.json
siblings: 15
family: cruise_control
