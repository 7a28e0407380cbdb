format: 1
id: 20261231-112114-c36959
action: accept
who: assay
when: '2026-12-31T11:21:14.704869Z'
why: the answer was corrected
runs:
  - 20261231-112113-4bb3ad
baselines:
  - benchmark: gold
    mode: default
    set: default
    golden:
      - benchmarks/gold/right.out
    previous: drifted
    agreed:
      - ref
      - new
    figures: '1 number differs in 1 token; max abs 1, max rel 66.7%'
    first: 'stdout:1: 1.5 -> 2.5'
  - benchmark: timed
    mode: default
    set: default
    previous: none
    agreed:
      - ref
      - new
