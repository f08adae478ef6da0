id: one
closes: 2099-03-31
problems:
  - {fen: 7k/8/6K1/8/8/8/R7/8 w, stipulation: "#1", points: 2}
  - {fen: 7k/8/6K1/8/8/8/R7/8 w, stipulation: Win, conditions: [sample], points: 2}
