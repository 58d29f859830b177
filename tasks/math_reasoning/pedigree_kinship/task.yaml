track: math_reasoning
siblings: 15
answer:
  value: 1000448629/2147483648
  format: fraction
family: pedigree_kinship
