format: 1
decision: 20261225-074722-e59cf8
version: cc 1.0
env: none
source: none
build: none
run: 'head -n 300000 <(yes 1.25) > large.txt'
hardware: AMD EPYC
outputs:
  - name: large.txt
    file: files.zst/large.txt.zst
    size: 1500000
    xxh128: 919ae9fc7e58c92c681b4812e4909b7e
    zstd: true
