each: {N: [1, 2]}
run: echo 1.5
