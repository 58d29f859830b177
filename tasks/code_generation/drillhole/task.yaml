track: code_generation
files: [solution.py]
