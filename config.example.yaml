# A config for chesspost, with every key. "chesspost init" writes a short one for your mailbox.
# Only address and the two hosts are needed. A key that is commented out shows an example;
# the others show their defaults, apart from the names and addresses.
# Paths are relative to this file. Lengths of time are written 1w, 7d, 36h, 90m or 5s.

data_dir: data                    # the folder for the database
address: chess@example.org        # the mailbox that players write to
name: Postal Chess Club           # the sender's name on every mail
director: director@example.org    # is mailed when a ruling is needed
# deputy: deputy@example.org      # rules on the director's own games
time_zone: UTC                    # yours, such as Europe/London
# postal_address: |               # where players by post send their moves
#   Postal Chess Club
#   1 Sample Street

event_defaults:                   # keys of a tournament file, which new events inherit
  undo_within: 30m                # a turn that comes with other words is held for this long; off if left out
  conditionals: true              # players may send answers in advance; off if left out
  # take_backs: false             # nobody may ask the opponent to take back a played turn
  # reply_within: 10d

imap:                             # where mail is read; nothing there is ever changed
  host: imap.example.org
  port: 993
  security: tls                   # tls, starttls, or none (only for a server on this machine)
  username: chess@example.org     # the address, if left out
  password_env: CHESSPOST_PASSWORD  # the environment variable that holds the password
  # password_file: password.txt   # instead: a file that holds it
  # password: 'an app password'   # instead: the password itself
  # auth: oauth2                  # instead, for Microsoft; see oauth2 below
  # ca_file: ca.pem               # for a server that signs its own certificate
  # authserv_id: mx.example.org   # whose Authentication-Results to heed
  # skip_folders: [Calendar]      # never read; for one that cannot be opened, and holds no moves

smtp:                             # where mail is sent; it takes the same keys, and imap's login if it has none
  host: smtp.example.org
  port: 587
  security: starttls
  connections: 2                  # how many mails are sent at once

# oauth2:                         # for Outlook.com and Microsoft 365; then run "chesspost login"
#   client_id: 00000000-0000-0000-0000-000000000000
#   tenant: common
#   token_file: data/oauth2-token.json
#   auth_url: https://login.microsoftonline.com/common/oauth2/v2.0/authorize
#   device_url: https://login.microsoftonline.com/common/oauth2/v2.0/devicecode
#   token_url: https://login.microsoftonline.com/common/oauth2/v2.0/token

poll_every: 1m                    # how often the mailbox is read, if the server announces no new mail
timeout: 1m                       # for each exchange with a server
answers_per_hour: 30              # to one address; prompts, receipts and results are never held back
daily_cap: 0                      # mails in a day, prompts first; 0 for no cap
mails_per_minute: 0               # 0 for no limit
digest_every: 7d                  # the director's summary; 0 for none
challenges: true                  # members may challenge each other to friendly matches
log_level: info                   # debug, info, warn or error
# encoding: windows-1252          # only if this file is not saved as UTF-8
# heartbeat_url: https://monitor.example.org/ping/chess   # fetched while all is well, for an outside monitor

backup:
  dir: data/backups               # better on another disk
  every: 1d                       # 0 for none
  keep: 14

# web:                            # the console, the players' pages and the site; see docs/web.md
#   listen: 127.0.0.1:8080        # without this, nothing listens; "chesspost console" then prints your link
#   url: https://chess.example.org  # where people reach it; without this, mail has no links
#   https: proxy                  # or acme, for a certificate of its own; needed if listen is open to other computers
#   acme_directory: https://ca.example.org/directory   # instead of Let's Encrypt

# site:                           # keeps a copy of the site, as files, up to date
#   dir: public
#   url: https://example.org/chess/   # where players find it
#   every: 15m
