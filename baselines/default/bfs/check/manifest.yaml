format: 1
decision: 20261225-074655-aa8b04
version: 'g++ (Debian 12.2.0-14+deb12u1) 12.2.0 [560db68d]'
env: 'CXX=g++ CXXFLAGS=''-std=c++17 -O2 -ffp-contract=off'''
source: c1a580412b67626967dded27ff33a795
build: '$CXX $CXXFLAGS bfs.cpp -o bfs'
run: './bfs 2003 5'
hardware: AMD EPYC
outputs:
  - name: stdout
    file: stdout
    size: 16987
    xxh128: a6800200dc151c18c866cb6478db5eb4
