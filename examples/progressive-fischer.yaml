# A small Progressive Fischer Random event: five players, each meeting the others twice.
#
#   chesspost tournament create progressive-fischer.yaml
#   chesspost tournament start pfr-club
#
# Put your own players in place of the samples. Every key is in docs/tournament-file.md.

id: pfr-club                      # names the event in commands
name: Club Progressive Fischer Random Tournament
variant: progressive              # "chesspost variants" lists them all
start: fischer                    # the back ranks are drawn from the 960

reply_within: 7d                  # for each turn, from when our prompt is sent
remind_before: [3d, 1d]
on_expiry: forfeit                # or claim (the opponent's), or director
undo_within: 30m                  # a turn that comes with other words is held this long; or off
conditionals: true                # players may send answers in advance
take_backs: true                  # a played turn is taken back if the opponent agrees

players:
  - {id: ann, name: Ann Sample, email: ann@example.org}
  - {id: bob, name: Bob Sample, email: bob@example.org}
  - {id: cat, name: Cat Sample, email: cat@example.org}
  - {id: dan, name: Dan Sample, email: dan@example.org}
  - {id: eva, name: Eva Sample, email: eva@example.org, language: de, time_zone: Europe/Berlin}
