# A championship for 21 players: three groups of seven, whose top two meet in a final of six.
# docs/director.md follows it from start to finish, in the console or with commands:
#
#   chesspost tournament create championship.yaml
#   chesspost draw commit pfr-2027 --source 'The main Lotto numbers of 9 January 2027, rising, divided by spaces'
#   chesspost tournament start pfr-2027 --public '4 11 23 30 38 45'
#   chesspost tournament advance pfr-2027        # when the groups have ended

id: pfr-2027
name: Progressive Fischer Random Championship 2027
variant: progressive
start: fischer
positions: shared                 # a stage's games share a few drawn positions; or per-game

reply_within: 7d
remind_before: [3d, 1d]
on_expiry: forfeit
leave: 30d                        # for each player in a calendar year
withdrawal: fide                  # void if fewer than half the player's games are finished, else forfeit
tiebreaks: [wins, sonneborn-berger, direct-encounter]

stages:
  - {name: Preliminaries, group_size: 7, advance: 2}
  - {name: Final}

# entries_close: 2027-01-08       # lets people enter by mail until the end of that day
# ends: 2028-06-30                # unfinished games then go to the director to adjudicate

standings_every: 4w               # mail the crosstables to the players and the subscribers
subscribers: [editor@example.org]

players_file: entries.csv         # CSV or XLSX; the ratings seed the groups
