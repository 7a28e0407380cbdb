format: 1
decision: 20261225-074655-aa8b04
version: 'g++ (Debian 12.2.0-14+deb12u1) 12.2.0 [560db68d]'
env: 'CXX=g++ CXXFLAGS=''-std=c++17 -O2 -ffp-contract=off'''
source: ee07b803252690d0a9eebb533a90a960
build: '$CXX $CXXFLAGS srad_v1.cpp -o srad_v1'
run: './srad_v1 45 61 4'
hardware: AMD EPYC
outputs:
  - name: stdout
    file: stdout
    size: 48418
    xxh128: 7abe719b0c9d196f95568ebf921fbd43
