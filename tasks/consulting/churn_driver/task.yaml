track: consulting
class: RCP
files: [deck.*]
