format: 1
id: 20261225-074722-e59cf8
action: accept
who: assay tests
when: '2026-12-25T07:47:22.575126Z'
why: first baselines
runs:
  - 20261225-074722-1652fb
baselines:
  - benchmark: large
    mode: default
    set: default
    previous: none
    agreed:
      - ref (cc 1.0)
      - new (cc 2.0)
  - benchmark: small
    mode: default
    set: default
    previous: none
    agreed:
      - ref (cc 1.0)
      - new (cc 2.0)
