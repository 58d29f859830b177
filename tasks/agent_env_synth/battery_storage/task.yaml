track: agent_env_synth
files:
- wear.py
- dispatch.py
- settle.py
- plan.json
siblings: 16
family: battery_storage
