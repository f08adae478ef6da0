# A championship that was begun elsewhere, with sample players. Its games are in moving-in.csv:
#
#   chesspost tournament create moving-in.yaml
#   chesspost tournament import pfr-2025 moving-in.csv --dry-run

id: pfr-2025
name: Progressive Fischer Random Championship 2025
variant: progressive
start: fischer
cycles: 1
withdrawal: keep                  # finished games stand, and the rest are void

stages:
  - {name: Preliminaries, starts: [NRNKBRQB, BNNRQKRB, QNRNKBBR], advance: 2}
  - {name: Final, starts: [NNBBRKQR, BNQBRKNR, RQKRBNNB], withdrawal: forfeit}

players:
  - {id: ann, name: Ann Sample, email: ann@example.org, group: A}
  - {id: bob, name: Bob Sample, email: bob@example.org, group: A}
  - {id: cat, name: Cat Sample, email: cat@example.org, group: A}
  - {id: dan, name: Dan Sample, email: dan@example.org, group: A}
  - {id: eve, name: Eve Sample, email: eve@example.org, group: A}
  - {id: fay, name: Fay Sample, email: fay@example.org, group: A}
  - {id: gus, name: Gus Sample, email: gus@example.org, group: A}
  - {id: hal, name: Hal Sample, email: hal@example.org, group: B}
  - {id: ida, name: Ida Sample, email: ida@example.org, group: B}
  - {id: jon, name: Jon Sample, email: jon@example.org, group: B}
  - {id: kim, name: Kim Sample, email: kim@example.org, group: B}
  - {id: lee, name: Lee Sample, email: lee@example.org, group: B}
  - {id: max, name: Max Sample, email: max@example.org, group: B}
  - {id: nia, name: Nia Sample, email: nia@example.org, group: B}
  - {id: oli, name: Oli Sample, email: oli@example.org, group: C}
  - {id: pam, name: Pam Sample, email: pam@example.org, group: C}
  - {id: quin, name: Quin Sample, email: quin@example.org, group: C}
  - {id: ray, name: Ray Sample, email: ray@example.org, group: C}
  - {id: sue, name: Sue Sample, email: sue@example.org, group: C}
  - {id: tom, name: Tom Sample, email: tom@example.org, group: C}
  - {id: una, name: Una Sample, email: una@example.org, group: C}
