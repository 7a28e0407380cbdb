purpose: both
run: echo 1.5
timing: {metric: memory, max_runs: 5}
