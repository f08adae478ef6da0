id: friendly
name: Sample Friendly
{{.}}
reply_within: 7d
cycles: 1
show_moves: live
players:
  - {id: guest, name: Guest Player, email: guest@example.org}
  - {id: ann, name: Ann Sample, email: ann@example.org}
