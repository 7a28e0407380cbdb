format: 1
decision: 20261225-074655-aa8b04
version: 'g++ (Debian 12.2.0-14+deb12u1) 12.2.0 [560db68d]'
env: 'CXX=g++ CXXFLAGS=''-std=c++17 -O2 -ffp-contract=off'''
source: c2fc2d91dfbb1dba42f8e1400f288a73
build: '$CXX $CXXFLAGS btree.cpp -o btree'
run: './btree 3001 1009 120'
hardware: AMD EPYC
outputs:
  - name: stdout
    file: stdout
    size: 32150
    xxh128: 2cb0d509cc259c0b8e5b80aed426aa1a
