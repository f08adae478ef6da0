# A variant file: the queen gives way to an amazon, which has the knight's move too.
#
#   chesspost variants --variant-file amazon.yaml

key: amazon
name: Amazon Chess
from: chess
men:
  A: {name: amazon, moves: QN}
fen: rnbakbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBAKBNR w KQkq - 0 1
promotions: [A, R, B, N]
