id: championship
name: Sample Championship
variant: progressive
start: fischer
cycles: 1
stages:
  - {name: Preliminaries, group_size: 4, advance: 2}
  - {name: Final}
players:
  - {id: ann, name: Ann Sample, email: ann@example.test, rating: 2400}
  - {id: bob, name: Bob Sample, email: bob@example.test, rating: 2300}
  - {id: cat, name: Cat Sample, email: cat@example.test, rating: 2200}
  - {id: dan, name: Dan Sample, email: dan@example.test, rating: 2100}
  - {id: eve, name: Eve Sample, email: eve@example.test, rating: 2000}
  - {id: fay, name: Fay Sample, email: fay@example.test, rating: 1900}
  - {id: gus, name: Gus Sample, email: gus@example.test, rating: 1800}
  - {id: hal, name: Hal Sample, email: hal@example.test, rating: 1700}
