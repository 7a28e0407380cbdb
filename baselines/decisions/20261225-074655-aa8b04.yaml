format: 1
id: 20261225-074655-aa8b04
action: accept
who: 'Assay maintainers <maintainers@users.noreply.assay.example>'
when: '2026-12-25T07:46:55.754983Z'
why: 'First baselines of the bundled suite: g++ and clang++ print the same results.'
runs:
  - 20261225-074636-6432ee
baselines:
  - benchmark: b+tree
    mode: check
    set: default
    previous: none
    agreed:
      - gcc (g++ (Debian 12.2.0-14+deb12u1) 12.2.0)
      - clang (Debian clang version 14.0.6)
  - benchmark: bfs
    mode: check
    set: default
    previous: none
    agreed:
      - gcc (g++ (Debian 12.2.0-14+deb12u1) 12.2.0)
      - clang (Debian clang version 14.0.6)
  - benchmark: gaussian
    mode: check
    set: default
    previous: none
    agreed:
      - gcc (g++ (Debian 12.2.0-14+deb12u1) 12.2.0)
      - clang (Debian clang version 14.0.6)
  - benchmark: heartwall
    mode: check
    set: default
    previous: none
    agreed:
      - gcc (g++ (Debian 12.2.0-14+deb12u1) 12.2.0)
      - clang (Debian clang version 14.0.6)
  - benchmark: hotspot
    mode: check
    set: default
    previous: none
    agreed:
      - gcc (g++ (Debian 12.2.0-14+deb12u1) 12.2.0)
      - clang (Debian clang version 14.0.6)
  - benchmark: nn
    mode: check
    set: default
    previous: none
    agreed:
      - gcc (g++ (Debian 12.2.0-14+deb12u1) 12.2.0)
      - clang (Debian clang version 14.0.6)
  - benchmark: pathfinder
    mode: check
    set: default
    previous: none
    agreed:
      - gcc (g++ (Debian 12.2.0-14+deb12u1) 12.2.0)
      - clang (Debian clang version 14.0.6)
  - benchmark: srad_v1
    mode: check
    set: default
    previous: none
    agreed:
      - gcc (g++ (Debian 12.2.0-14+deb12u1) 12.2.0)
      - clang (Debian clang version 14.0.6)
  - benchmark: srad_v2
    mode: check
    set: default
    previous: none
    agreed:
      - gcc (g++ (Debian 12.2.0-14+deb12u1) 12.2.0)
      - clang (Debian clang version 14.0.6)
