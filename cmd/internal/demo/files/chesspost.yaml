# Its mail servers live only while the demo runs. Every command but "run" and "doctor" works
# without them. For a real mailbox, run "chesspost init" in another directory.
data_dir: data
address: {{.IMAP.Username}}
name: Sample Postal Chess Club
director: {{.Director}}
postal_address: "Sample Postal Chess Club\n1 Example Street\nSampletown"
poll_every: 1s
answers_per_hour: 1000
event_defaults: {undo_within: 30m, conditionals: true}
backup: {every: 0s}
imap: {host: {{.IMAP.Host}}, port: {{.IMAP.Port}}, security: none, username: {{.IMAP.Username}}, password: {{.IMAP.Password}}}
smtp: {host: {{.SMTP.Host}}, port: {{.SMTP.Port}}, security: none, username: {{.SMTP.Username}}, password: {{.SMTP.Password}}}
{{with .Web}}web: {listen: "{{.}}", url: "http://{{.}}"}
{{end -}}
