format: 1
decision: 20261231-112114-c36959
version: none
env: 'CC=gcc CFLAGS=''-O0 -fwrapv'' SIDE=ref'
source: none
build: none
run: echo 1.5
hardware: AMD EPYC
outputs:
  - name: stdout
    file: stdout
    size: 4
    xxh128: 3e86666bb84b879c9f109c7db867d1c7
