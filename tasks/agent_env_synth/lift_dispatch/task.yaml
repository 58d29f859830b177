track: agent_env_synth
files:
- control.py
- assign.py
- bank.py
- acceptance.json
siblings: 16
family: lift_dispatch
