run: echo "sum 1.001 in $PWD"; echo 7.5 > out.txt
outputs: [stdout, out.txt]
