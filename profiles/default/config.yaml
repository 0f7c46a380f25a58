# Snakemake reads this on every run. Its own default solves an integer program to choose each next
# job, which takes longer than most of our jobs.
scheduler: greedy
