# The runs of 10, 12 and 14 March count. Sesame is exempt; hazelnut and wheat are shared.
# Mustard (1.5 %) scores 3, milk (12 %, paste) 4, and egg (6 % + 4 %, paste) 5.
# hidden/confirm.py derives the same from data/.
track: rule_following
answer:
  value: HOT_WASH
  format: choice
  choices: [DRY_WIPE, VACUUM, RINSE, FOAM_WASH, HOT_WASH, CAUSTIC, STRIP_DOWN]
  analysis_max_words: 80
