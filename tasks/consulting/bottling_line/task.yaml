track: consulting
class: LDP
files: [memo.*]
