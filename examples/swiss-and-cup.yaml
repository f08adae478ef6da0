# An open: five rounds of a Swiss, and then a knockout of its best eight. The players are samples.
id: open-2027
name: Sample Open 2027
variant: progressive
start: fischer
reply_within: 7d

stages:
  - name: Open
    format: swiss
    rounds: 5
    cycles: 2          # each pairing plays both colours, from one position
    round_within: 60d  # after this, you give slow games a provisional result, and the next round begins
    advance: 8
  - name: Cup
    format: knockout   # seeded by the places in the Open
    cycles: 2

# Ratings seed the first round. Buchholz is a Swiss's first tiebreak, unless you list your own.
players:
  - {id: ann, name: Ann Sample, email: ann@example.org, rating: 2100}
  - {id: bob, name: Bob Sample, email: bob@example.org, rating: 2050}
  - {id: cai, name: Cai Sample, email: cai@example.org, rating: 1990}
  - {id: dee, name: Dee Sample, email: dee@example.org, rating: 1940}
  - {id: eve, name: Eve Sample, email: eve@example.org, rating: 1900}
  - {id: fay, name: Fay Sample, email: fay@example.org, rating: 1860}
  - {id: gus, name: Gus Sample, email: gus@example.org, rating: 1800}
  - {id: hal, name: Hal Sample, email: hal@example.org, rating: 1750}
  - {id: ida, name: Ida Sample, email: ida@example.org, rating: 1700}
  - {id: jon, name: Jon Sample, email: jon@example.org, rating: 1640}
  - {id: kit, name: Kit Sample, email: kit@example.org}
  - {id: lou, name: Lou Sample, email: lou@example.org}
  - id: max
    name: Max Sample
    postal: |
      1 Sample Street
      Sampleton
