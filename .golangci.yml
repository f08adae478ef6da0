version: "2"
run:
  tests: true
linters:
  default: standard
  enable: [bodyclose, depguard, errorlint, lll, misspell, nilerr, revive, unconvert, unparam, usestdlibvars, wastedassign]
  settings:
    lll: {line-length: 120, tab-width: 4}
    depguard:
      # Imports run one way, as docs/architecture.md shows. A pkg also denies all below it, unless it ends in $.
      rules:
        outside-cmd:
          files: ["$all", "!${config-path}/cmd/**"]
          deny:
            - {pkg: chesspost/cmd/, desc: move what is shared into internal}
        below-web:
          files: ["!$test", "!${config-path}/cmd/**", "!${config-path}/internal/web/**"]
          deny:
            - {pkg: chesspost/internal/web$, desc: mail must work without the web}
        product:
          files: ["!$test", "!${config-path}/internal/testkit/**", "!${config-path}/internal/tools/**"]
          deny:
            - {pkg: chesspost/internal/testkit, desc: it is no part of the product}
            - {pkg: chesspost/internal/tools, desc: it is no part of the product}
        public:
          files:
            - "${config-path}/rules/**"
            - "${config-path}/tourney/**"
            - "${config-path}/reports/**"
            - "${config-path}/mailer/**"
            - "!$test"
          deny:
            - {pkg: chesspost/internal/daemon, desc: it is built on the public packages}
            - {pkg: chesspost/internal/control, desc: it is built on the public packages}
            - {pkg: chesspost/internal/config, desc: it is built on the public packages}
            - {pkg: chesspost/internal/eventfile, desc: it is built on the public packages}
            - {pkg: chesspost/internal/intent, desc: it is built on the public packages}
        rules:
          files: ["${config-path}/rules/**", "!$test"]
          deny:
            - {pkg: chesspost/tourney, desc: the referee knows nothing of events}
            - {pkg: chesspost/reports, desc: the referee knows nothing of reports}
            - {pkg: chesspost/mailer, desc: the referee knows nothing of mail}
            - {pkg: os, desc: the referee does no I/O}
            - {pkg: net, desc: the referee does no I/O}
        tourney:
          files: ["${config-path}/tourney/**"]
          deny:
            - {pkg: chesspost/reports, desc: the office queues facts and renders nothing}
            - {pkg: chesspost/mailer, desc: the daemon joins the office to the mail}
        tourney-parts:
          files: ["${config-path}/tourney/internal/**"]
          deny:
            - {pkg: chesspost/tourney$, desc: a part knows nothing of the office that uses it}
        tourney-parts-without-chess:
          files:
            - "${config-path}/tourney/internal/token/**"
            - "${config-path}/tourney/internal/outbox/**"
            - "${config-path}/tourney/internal/store/**"
            - "${config-path}/tourney/internal/clock/**"
          deny:
            - {pkg: chesspost/rules, desc: this part knows no chess}
        tourney-parts-without-storage:
          files:
            - "${config-path}/tourney/internal/format/**"
            - "${config-path}/tourney/internal/ranking/**"
            - "${config-path}/tourney/internal/dice/**"
            - "${config-path}/tourney/internal/clock/**"
            - "${config-path}/tourney/internal/token/**"
          deny:
            - {pkg: chesspost/tourney/internal/store, desc: this part works without a transaction}
        reports:
          files: ["${config-path}/reports/**", "!$test"]
          deny:
            - {pkg: chesspost/mailer, desc: the daemon joins reports to the mail}
        mailer:
          files: ["${config-path}/mailer/**"]
          deny:
            - {pkg: chesspost/rules, desc: the mailer knows no chess}
            - {pkg: chesspost/tourney, desc: the mailer knows no chess}
            - {pkg: chesspost/reports, desc: the mailer knows no chess}
        msg:
          files: ["${config-path}/internal/msg/**", "!$test"]
          deny:
            - {pkg: chesspost/tourney, desc: messages lie below all that use them}
            - {pkg: chesspost/reports, desc: messages lie below all that use them}
            - {pkg: chesspost/mailer, desc: messages lie below all that use them}
        readers:
          files:
            - "${config-path}/internal/intent/**"
            - "${config-path}/internal/config/**"
            - "${config-path}/internal/eventfile/**"
          deny:
            - {pkg: chesspost/internal/daemon, desc: reading text or a file runs nothing}
            - {pkg: chesspost/internal/control, desc: reading text or a file runs nothing}
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt]
