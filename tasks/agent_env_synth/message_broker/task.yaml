track: agent_env_synth
files:
- retry.py
- broker.py
- postmortem.json
siblings: 16
family: message_broker
