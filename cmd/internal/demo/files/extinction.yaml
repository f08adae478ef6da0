id: extinction
name: Sample Extinction Open
variant: extinction
reply_within: 7d
cycles: 1
players:
  - {id: ann, name: Ann Sample, email: ann@example.org}
  - {id: bob, name: Bob Sample, email: bob@example.org}
  - {id: ivy, name: Ivy Sample, email: ivy@example.org, mail_language: it, language: en}
  - {id: pat, name: Pat Sample, postal: "2 Example Lane\nSampletown"}
