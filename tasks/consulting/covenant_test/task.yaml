track: consulting
class: FSP
files: [certificate.*]
