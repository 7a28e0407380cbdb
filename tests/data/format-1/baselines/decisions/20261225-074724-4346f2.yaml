format: 1
id: 20261225-074724-4346f2
action: accept
who: assay tests
when: '2026-12-25T07:47:24.146724Z'
why: new libm
rejected: a wider tolerance
runs:
  - 20261225-074722-d9817a
baselines:
  - benchmark: small
    mode: default
    set: default
    previous: drifted
    agreed:
      - ref (cc 1.0)
      - new (cc 2.0)
    figures: '1 number differs in 5 tokens; max abs 0.001, max rel 0.001'
    first: 'stdout:1: sum 1.000 in <work> -> sum 1.001 in <work>'
    changed:
      - what: run
        before: 'echo "sum 1.000 in $PWD"; echo 7.5 > out.txt'
        after: 'echo "sum 1.001 in $PWD"; echo 7.5 > out.txt'
