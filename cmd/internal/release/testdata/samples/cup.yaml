id: cup
name: Sample Cup
variant: chess
players:
  - {id: ann, name: Ann Sample, email: ann@example.org}
  - {id: bob, name: Bob Sample, email: bob@example.org}
