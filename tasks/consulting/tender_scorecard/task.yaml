track: consulting
class: SCP
files: [scorecard.json]
