format: 1
decision: 20261225-074655-aa8b04
version: 'g++ (Debian 12.2.0-14+deb12u1) 12.2.0 [560db68d]'
env: 'CXX=g++ CXXFLAGS=''-std=c++17 -O2 -ffp-contract=off'''
source: 7f992f60a411d5bcbc964a3e676ba6e3
build: '$CXX $CXXFLAGS heartwall.cpp -o heartwall'
run: './heartwall 75 11 20 101'
hardware: AMD EPYC
outputs:
  - name: stdout
    file: stdout
    size: 35334
    xxh128: 69f36f212c44ca25dab4e574ec41ab15
