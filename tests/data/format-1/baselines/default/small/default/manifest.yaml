format: 1
decision: 20261225-074724-4346f2
version: cc 1.0
env: none
source: none
build: none
run: 'echo "sum 1.001 in $PWD"; echo 7.5 > out.txt'
hardware: AMD EPYC
outputs:
  - name: stdout
    file: stdout
    size: 80
    xxh128: 5dda97d29f93e8c354248d4eda1547c4
  - name: out.txt
    file: files/out.txt
    size: 4
    xxh128: 362b4b09a6a6277f41b51fa92c235244
private_paths:
  - path: '/tmp/format-1/state/runs/20261225-074722-d9817a/work/small-0.0.000'
    stand_in: '<work>'
