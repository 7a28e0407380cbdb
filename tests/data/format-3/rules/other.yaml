run: echo 1.5; echo $SIDE > result.txt
