track: consulting
class: RCP
files: [memo.*]
