#!/usr/bin/env bash
# mailstack - a private Dovecot 2.3 + Postfix 3.7 pair for tests, loopback only.
#
#   mailstack.sh start DIR BASEPORT
#   mailstack.sh stop DIR
#
#   BASEPORT+0  IMAP, STARTTLS          BASEPORT+2  submission, STARTTLS + AUTH
#   BASEPORT+1  IMAP, implicit TLS      BASEPORT+3  submission, implicit TLS + AUTH
#   BASEPORT+4  plain SMTP without AUTH: plays "mail arriving from the internet"
#
# Everything is kept in DIR; the system's mail configuration is neither used nor
# changed. Starting again on the same DIR keeps the mail and the certificate.
# No mail can leave: Postfix gets no SMTP client service and resolves no names.
# Needs root and Debian's dovecot-imapd, dovecot-lmtpd, postfix and openssl.
#
# MAILSTACK_USERS (space-separated) and MAILSTACK_PASSWORD name the accounts.
set -euo pipefail
umask 022
PATH=$PATH:/usr/sbin

DOMAIN=example.test
USERS=${MAILSTACK_USERS:-chess alice bob carol dave}
PASSWORD=${MAILSTACK_PASSWORD:-secret}

die() { echo "mailstack: $*" >&2; exit 1; }
usage() { echo "usage: mailstack start DIR BASEPORT | mailstack stop DIR" >&2; exit 2; }

# --- processes ---------------------------------------------------------------

# A process's start time; nothing if it is gone or a zombie. It is recorded next
# to the pid, so that a recycled pid is never signalled.
born() { sed 's/.*) //' "/proc/$1/stat" 2>/dev/null | awk '$1 != "Z" { print $20 }' || true; }

# running NAME: prints the recorded pid if that very process is still alive.
running() {
	local pid start
	[[ -f $DIR/$1.pid ]] && read -r pid start <"$DIR/$1.pid" || return 1
	[[ -n $start && $(born "$pid") == "$start" ]] && echo "$pid"
}

# launch NAME COMMAND...: runs a foreground server in a session of its own
# (Postfix signals its whole process group when it stops) and records it.
launch() {
	local name=$1
	shift
	setsid "$@" </dev/null >>"$DIR/log/$name.out" 2>&1 &
	echo "$! $(born $!)" >"$DIR/$name.pid"
}

stop() {
	local name pid i
	for name in postfix dovecot; do
		if pid=$(running $name); then
			kill "$pid"
			for ((i = 0; i < 200; i++)); do
				running $name >/dev/null || break
				sleep 0.05
			done
			if running $name >/dev/null; then die "$name (pid $pid) did not stop"; fi
		fi
		rm -f "$DIR/$name.pid"
	done
}

# await NAME PORT GREETING: waits until our own server greets on PORT.
await() {
	local i line
	for ((i = 0; i < 200; i++)); do
		running "$1" >/dev/null || break
		if listening "$2"; then
			line=$(exec 3<>"/dev/tcp/127.0.0.1/$2" && read -r -t 10 l <&3 && echo "$l") || break
			[[ $line == "$3"* ]] && return
		fi
		sleep 0.02
	done
	tail -n 5 "$DIR/log/$1".* >&2
	die "$1 did not come up"
}

# Asks the kernel's socket table, so that nobody else's listener is ever dialled.
listening() { grep -qsE "^ *[0-9]+: [0-9A-F]+:$(printf %04X "$1") [0-9A-F:]+ 0A " /proc/net/tcp /proc/net/tcp6; }

# --- configuration -----------------------------------------------------------

write_common() {
	mkdir -p "$DIR"/{log,mail,tmp,dovecot,postfix/{etc,data,queue/pid}}
	chown nobody: "$DIR/mail" "$DIR/tmp"
	if [[ ! -f $DIR/cert.pem ]]; then
		openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 365 \
			-subj "/CN=mail.$DOMAIN" -addext "subjectAltName=IP:127.0.0.1,DNS:localhost,DNS:mail.$DOMAIN" \
			-keyout "$DIR/key.pem" -out "$DIR/cert.pem" 2>"$DIR/log/openssl.out"
	fi
	local user
	for user in $USERS; do echo "$user@$DOMAIN:{PLAIN}$PASSWORD::::::"; done >"$DIR/users"
}

write_dovecot() {
	cat >"$DIR/dovecot/dovecot.conf" <<-CONF
		protocols = imap lmtp
		listen = 127.0.0.1
		hostname = mail.$DOMAIN
		base_dir = $DIR/dovecot/run
		state_dir = $DIR/dovecot/state
		mail_temp_dir = $DIR/tmp
		log_path = $DIR/log/dovecot.log
		import_environment = TZ DOVECOT_HOSTNAME DOVECOT_HOSTDOMAIN
		ssl = yes
		ssl_cert = <$DIR/cert.pem
		ssl_key = <$DIR/key.pem
		auth_mechanisms = plain login
		auth_failure_delay = 0
		mail_location = maildir:~/Maildir
		mail_max_userip_connections = 100
		postmaster_address = postmaster@$DOMAIN
		recipient_delimiter = +
		passdb {
		  driver = passwd-file
		  args = $DIR/users
		}
		userdb {
		  driver = passwd-file
		  args = $DIR/users
		  default_fields = uid=$(id -u nobody) gid=$(id -g nobody) home=$DIR/mail/%n
		}
		namespace inbox {
		  inbox = yes
		  separator = /
		  mailbox Junk {
		    special_use = \\Junk
		    auto = subscribe
		  }
		  mailbox Archive {
		    special_use = \\Archive
		    auto = subscribe
		  }
		}
		service imap-login {
		  inet_listener imap {
		    port = $IMAP
		  }
		  inet_listener imaps {
		    port = $IMAPS
		  }
		}
		# Without this, each wrong password slows the next logins from 127.0.0.1.
		service anvil {
		  unix_listener anvil-auth-penalty {
		    mode = 0
		  }
		}
		service auth {
		  unix_listener postfix-auth {
		    user = postfix
		    mode = 0600
		  }
		}
	CONF
}

write_postfix() {
	local etc=$DIR/postfix/etc queue=$DIR/postfix/queue d
	# The tree "postfix check" would build; that command also inspects the system's files.
	for d in active bounce corrupt defer deferred flush hold incoming maildrop private public saved trace; do
		install -d -o postfix -m 700 "$queue/$d"
	done
	chown postfix "$DIR/postfix/data"
	cat >"$etc/main.cf" <<-CONF
		compatibility_level = 3.6
		queue_directory = $queue
		data_directory = $DIR/postfix/data
		maillog_file = $DIR/log/postfix.log
		maillog_file_prefixes = $DIR
		myhostname = mail.$DOMAIN
		myorigin = $DOMAIN
		inet_interfaces = 127.0.0.1
		inet_protocols = ipv4

		# Nothing leaves and no name is resolved.
		mynetworks =
		mydestination =
		relay_domains =
		alias_maps =
		alias_database =
		default_transport = error:5.7.1 outside delivery is disabled
		relay_transport = \$default_transport
		local_transport = \$default_transport
		smtpd_relay_restrictions = reject_unauth_destination
		smtpd_peername_lookup = no
		smtp_dns_support_level = disabled
		lmtp_dns_support_level = disabled

		# There is no recipient list on purpose: any name at the domain is accepted,
		# Dovecot refuses the unknown ones, and the sender gets a real DSN.
		virtual_mailbox_domains = $DOMAIN
		virtual_transport = lmtp:unix:$DIR/dovecot/run/lmtp
		recipient_delimiter = +
		# Dovecot 2.3 LMTP lacks SMTPUTF8: if Postfix offered it, such mail would bounce.
		smtputf8_enable = no

		smtpd_tls_chain_files = $DIR/key.pem, $DIR/cert.pem
		smtpd_tls_auth_only = yes
		smtpd_sasl_type = dovecot
		smtpd_sasl_path = $DIR/dovecot/run/postfix-auth

		# No deliberate pauses, and quick retries while Dovecot is down.
		in_flow_delay = 0
		smtpd_error_sleep_time = 0
		smtpd_client_connection_count_limit = 0
		queue_run_delay = 2s
		minimal_backoff_time = 2s
		maximal_backoff_time = 4s
	CONF
	local auth="-o smtpd_sasl_auth_enable=yes -o smtpd_client_restrictions=permit_sasl_authenticated,reject"
	cat >"$etc/master.cf" <<-CONF
		127.0.0.1:$SUBMIT inet n - n - - smtpd -o smtpd_tls_security_level=encrypt $auth
		127.0.0.1:$SUBMITS inet n - n - - smtpd -o smtpd_tls_wrappermode=yes $auth
		127.0.0.1:$INBOUND inet n - n - - smtpd
		cleanup  unix       n - n -     0 cleanup
		qmgr     unix       n - n 300   1 qmgr
		tlsmgr   unix       - - n 1000? 1 tlsmgr
		rewrite  unix       - - n -     - trivial-rewrite
		bounce   unix       - - n -     0 bounce
		defer    unix       - - n -     0 bounce
		trace    unix       - - n -     0 bounce
		flush    unix       n - n 1000? 0 flush
		proxymap unix       - - n -     - proxymap
		showq    unix       n - n -     - showq
		error    unix       - - n -     - error
		retry    unix       - - n -     - error
		lmtp     unix       - - n -     - lmtp
		anvil    unix       - - n -     1 anvil
		scache   unix       - - n -     1 scache
		postlog  unix-dgram n - n -     1 postlogd
	CONF
	# Postfix waits for a main.cf that is under a second or two old to settle.
	touch -d '1 minute ago' "$etc/main.cf" "$etc/master.cf"
}

# Reads back what the servers will really use, before anything binds.
check_config() {
	local conf=$DIR/dovecot/dovecot.conf etc=$DIR/postfix/etc
	[[ $(doveconf -c "$conf" -h listen) == 127.0.0.1 && $(doveconf -c "$conf" -h protocols) == "imap lmtp" ]] ||
		die "Dovecot would listen beyond 127.0.0.1"
	postconf -c "$etc" -M | awk '($2 == "inet" && $1 !~ /^127\.0\.0\.1:/) || $8 == "smtp" { bad = 1 } END { exit bad }' ||
		die "Postfix would listen beyond 127.0.0.1 or could send outside"
}

# --- commands ----------------------------------------------------------------

start() {
	[[ $1 =~ ^[1-9][0-9]{3,4}$ ]] && (($1 >= 1024 && $1 <= 65531)) || die "BASEPORT must be 1024..65531"
	IMAP=$1 IMAPS=$(($1 + 1)) SUBMIT=$(($1 + 2)) SUBMITS=$(($1 + 3)) INBOUND=$(($1 + 4))
	((EUID == 0)) || die "needs root (Postfix's master refuses any other user)"
	# DIR goes unquoted into configuration files and into 107-byte socket paths.
	[[ $DIR =~ ^[A-Za-z0-9/._-]{2,60}$ ]] || die "DIR must be at most 60 characters of A-Z a-z 0-9 / . _ -"
	[[ -f $DIR/.mailstack || -z $(ls -A "$DIR" 2>/dev/null) ]] || die "$DIR is neither empty nor a mailstack directory"
	if running dovecot >/dev/null || running postfix >/dev/null; then die "already running in $DIR"; fi
	local port
	for ((port = IMAP; port <= INBOUND; port++)); do
		if listening $port; then die "port $port is in use"; fi
	done

	# The servers drop to the users postfix, dovecot and nobody, who must reach DIR.
	install -d -m 755 "$DIR"
	touch "$DIR/.mailstack"
	setpriv --reuid=nobody --regid="$(id -g nobody)" --clear-groups test -x "$DIR" ||
		die "a parent of $DIR is closed to other users (chmod o+x it)"

	# Given both names, Dovecot does not try to resolve the machine's own.
	export DOVECOT_HOSTNAME=mail DOVECOT_HOSTDOMAIN=mail.$DOMAIN
	write_common
	write_dovecot
	write_postfix
	check_config

	trap stop EXIT # leave nothing behind if only one half comes up
	launch dovecot dovecot -F -c "$DIR/dovecot/dovecot.conf"
	await dovecot "$IMAP" "* OK"
	# Run master directly, in the foreground (-d), so that the pid we record is its own.
	launch postfix "$(postconf -c "$DIR/postfix/etc" -h daemon_directory)/master" -c "$DIR/postfix/etc" -d
	await postfix "$INBOUND" "220 "
	trap - EXIT
}

case "${1:-}:$#" in
start:3) DIR=$(realpath -m -- "$2") && start "$3" ;;
stop:2) DIR=$(realpath -m -- "$2") && stop ;;
*) usage ;;
esac
