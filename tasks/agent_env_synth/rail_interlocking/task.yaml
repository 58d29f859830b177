track: agent_env_synth
files:
- routes.py
- interlocking.py
- table.json
siblings: 16
family: rail_interlocking
