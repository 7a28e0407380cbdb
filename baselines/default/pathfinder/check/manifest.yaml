format: 1
decision: 20261225-074655-aa8b04
version: 'g++ (Debian 12.2.0-14+deb12u1) 12.2.0 [560db68d]'
env: 'CXX=g++ CXXFLAGS=''-std=c++17 -O2 -ffp-contract=off'''
source: 22e2fd60e56142086f3eceef8fd4cf5a
build: '$CXX $CXXFLAGS pathfinder.cpp -o pathfinder'
run: './pathfinder 37 619 13'
hardware: AMD EPYC
outputs:
  - name: stdout
    file: stdout
    size: 5607
    xxh128: f055c2ed99d5ef8d21cefb3fd27f6a72
