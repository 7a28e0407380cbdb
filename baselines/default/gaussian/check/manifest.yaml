format: 1
decision: 20261225-074655-aa8b04
version: 'g++ (Debian 12.2.0-14+deb12u1) 12.2.0 [560db68d]'
env: 'CXX=g++ CXXFLAGS=''-std=c++17 -O2 -ffp-contract=off'''
source: 07a93e610af38175cbb4412457454c10
build: '$CXX $CXXFLAGS gaussian.cpp -o gaussian'
run: './gaussian 43 solution.txt'
hardware: AMD EPYC
outputs:
  - name: stdout
    file: stdout
    size: 37505
    xxh128: b247c5a7387634730938bcf6ea3dd5fd
  - name: solution.txt
    file: files/solution.txt
    size: 666
    xxh128: 8ff4723ebf019779ea39206a20e1bfa4
