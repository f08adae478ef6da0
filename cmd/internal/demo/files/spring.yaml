id: spring
name: Sample Spring Progressive
variant: progressive
reply_within: 7d
cycles: 1
show_moves: live
players:
  - {id: guest, name: Guest Player, email: guest@example.org}
  - {id: ann, name: Ann Sample, email: ann@example.org}
  - {id: bob, name: Bob Sample, email: bob@example.org}
  - {id: cleo, name: Cleo Sample, email: cleo@example.org}
