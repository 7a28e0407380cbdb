run: echo 2.5
golden: right.out
