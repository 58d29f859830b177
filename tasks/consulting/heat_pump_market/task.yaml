track: consulting
class: CRP
files: [memo.*]
