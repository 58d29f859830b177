track: consulting
class: CRP
files: [brief.*]
