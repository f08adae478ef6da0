# A variant file: Ralph Betza's Almost Chess, with a chancellor in place of the queen.
#
#   chesspost variants --variant-file almost.yaml
#
# To play it, write "variant_file: almost.yaml" in a tournament file.

key: almost
name: Almost Chess
from: chess
men:
  C: {name: chancellor, moves: RN}
fen: rnbckbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBCKBNR w KQkq - 0 1
promotions: [C, R, B, N]
