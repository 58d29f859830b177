track: consulting
class: SCP
files: [review.*]
