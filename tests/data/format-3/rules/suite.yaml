reference: ref
candidates: [new]
variants:
  ref: {env: {SIDE: ref, CC: gcc, CFLAGS: -O0 -fwrapv}}
  new: {env: {SIDE: new, CC: gcc, CFLAGS: -O2}}
