format: 1
decision: 20261225-074655-aa8b04
version: 'g++ (Debian 12.2.0-14+deb12u1) 12.2.0 [560db68d]'
env: 'CXX=g++ CXXFLAGS=''-std=c++17 -O2 -ffp-contract=off'''
source: 30997c405ef26ab6d3d56372e48932b3
build: "awk -v count=601 -v extent=50 -v seed=1 -f points.awk > \"$ASSAY_INPUTS/check-places.txt\"\nawk -v count=333 -v extent=50 -v seed=2 -f points.awk > \"$ASSAY_INPUTS/check-queries.txt\"\nawk -v count=10000 -v extent=2000 -v seed=3 -f points.awk > \"$ASSAY_INPUTS/bench-places.txt\"\nawk -v count=8000 -v extent=2000 -v seed=4 -f points.awk > \"$ASSAY_INPUTS/bench-queries.txt\"\n$CXX $CXXFLAGS nn.cpp -o nn"
run: './nn "$ASSAY_INPUTS/check-places.txt" "$ASSAY_INPUTS/check-queries.txt"'
hardware: AMD EPYC
outputs:
  - name: stdout
    file: stdout
    size: 22626
    xxh128: 021fc23f998ed21d4c9e5a8081586afd
