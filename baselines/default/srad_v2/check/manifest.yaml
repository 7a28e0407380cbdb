format: 1
decision: 20261225-074655-aa8b04
version: 'g++ (Debian 12.2.0-14+deb12u1) 12.2.0 [560db68d]'
env: 'CXX=g++ CXXFLAGS=''-std=c++17 -O2 -ffp-contract=off'''
source: ff3b10b151add13c91a9fbcbcec2e9ee
build: '$CXX $CXXFLAGS srad_v2.cpp -o srad_v2'
run: OUTPUT=1 ./srad_v2 64 4
hardware: AMD EPYC
outputs:
  - name: stdout
    file: stdout
    size: 72474
    xxh128: 97649ce0cf0565218b710ce32fbba9f4
