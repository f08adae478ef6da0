id: blitz
name: Sample Blitz
variant: chess
cycles: 1
reply_within: 1s
on_expiry: director
players:
  - {id: ida, name: Ida Sample, email: ida@example.test}
  - {id: jon, name: Jon Sample, email: jon@example.test}
