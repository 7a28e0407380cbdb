reference: ref
candidates: [new]
variants:
  ref: {version: echo cc 1.0, env: {BACKWARDS: '0'}}
  new: {version: echo cc 2.0, env: {BACKWARDS: '1'}}
