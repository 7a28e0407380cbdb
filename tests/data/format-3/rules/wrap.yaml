build: $CC $CFLAGS p.c -o p
run: ./p
