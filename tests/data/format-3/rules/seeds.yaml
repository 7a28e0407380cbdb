each: {SEED: 1..2}
run: echo $SEED.5; [ $SIDE$SEED != new2 ]
