track: consulting
class: LDP
files: [plan.*]
