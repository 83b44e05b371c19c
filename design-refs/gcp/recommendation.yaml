# The thresholds behind the recommendation. They are judgments, and docs/gcp.md gives the rule that uses them.
# Below this share of the AWS total compared like with like, cost says nothing either way.
min_compared_share: 0.6
# AWS on demand must cost this much more than GCP before the advice is to stay.
stay_margin: 0.15
# Above this share of the total resting on sizes that nobody gave, the total is no basis for a decision.
max_assumed_share: 0.25
# Above this share of the primary resources having no price at all, neither is it.
max_outside_share: 0.34
# A stated bill this many times above or below the list-price baseline is about something else.
bill_mismatch_factor: 2
# Rates older than this are called old.
stale_after_days: 90
