# A variant file: Capablanca's chess, on ten files with two more men.
#
#   chesspost variants --variant-file capablanca.yaml

key: capablanca
name: Capablanca Chess
from: chess
men:
  A: {name: archbishop, moves: BN}
  C: {name: chancellor, moves: RN}
fen: rnabqkbcnr/pppppppppp/10/10/10/10/PPPPPPPPPP/RNABQKBCNR w KQkq - 0 1
castling: [c, i]      # where the king arrives
promotions: [Q, C, A, R, B, N]
