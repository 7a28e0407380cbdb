format: 1
id: 20261225-151524-f47040
action: accept
who: assay tests
when: '2026-12-25T15:15:24.226142Z'
why: first
runs:
  - 20261225-151523-395a1b
baselines:
  - benchmark: sum
    mode: default
    set: default
    previous: none
    agreed:
      - ref (cc 1.0)
      - new (cc 2.0)
