track: agent_env_synth
files:
- actuators.py
- controller.py
- model.json
siblings: 16
family: greenhouse_climate
