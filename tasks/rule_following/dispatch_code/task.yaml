# The incident is C1, C2, C4, C5 and C6: at C2's position (south), at 05:49 (limit 4000 m).
# C4 rules out an injury and C6 a weapon. Of U4, U5 and U6, which are available, U4 (north) is
# nearest, at exactly 4000 m. hidden/confirm.py derives the same from data/.
track: rule_following
answer:
  value: NEAR_AID
  format: choice
  choices: [MEDIC_HOME, MEDIC_AID, ARMED_HOME, ARMED_AID, NEAR_HOME, NEAR_AID, FAR_HOME, FAR_AID]
  analysis_max_words: 80
