key: wide
name: Sample <b>Wide</b> Chess
conditions: [andernach]
men: {L: {name: camel, moves: C}}
fen: 12/11P/k11/12/12/3p8/12/2L9/12/K11 w - - 0 1
