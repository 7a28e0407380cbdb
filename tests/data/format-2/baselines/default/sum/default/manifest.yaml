format: 1
decision: 20261225-151524-f47040
version: cc 1.0
env: BACKWARDS=0
source: none
build: none
run: 'awk -v b=$BACKWARDS ''BEGIN { for (k = 1; k <= 5000; k++) s += 1 / (b ? 5001 - k : k); printf "%.17g\n", s }'''
hardware: AMD EPYC
outputs:
  - name: stdout
    file: stdout
    size: 19
    xxh128: 67090f8a96af88a431931e64375dac4e
