format: 1
decision: 20261225-074655-aa8b04
version: 'g++ (Debian 12.2.0-14+deb12u1) 12.2.0 [560db68d]'
env: 'CXX=g++ CXXFLAGS=''-std=c++17 -O2 -ffp-contract=off'''
source: 3ba4c003b0fac91983903a2342157cbf
build: '$CXX $CXXFLAGS hotspot.cpp -o hotspot'
run: OUTPUT=1 ./hotspot 64 2
hardware: AMD EPYC
outputs:
  - name: stdout
    file: stdout
    size: 72474
    xxh128: 0e7e37abe9e1a89b46bb35ba7911934a
