track: consulting
class: FSP
files: [award.*]
