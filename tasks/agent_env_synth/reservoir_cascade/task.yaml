track: agent_env_synth
files:
- schedule.py
- worth.py
- plan.json
siblings: 16
family: reservoir_cascade
