divert(-1)
# Macros that write the DNS zones of an office network.

# forloop(var, from, to, text)
define(`forloop', `pushdef(`$1', `$2')_forloop($@)popdef(`$1')')
define(`_forloop',
  `$4`'ifelse(eval($1 >= $3), 1, `', `define(`$1', incr($1))$0($@)')')

# each(macro, item...) calls the macro on every item.
define(`each',
  `ifelse(`$#', 1, `', `$#', 2, `$1(`$2')',
    `$1(`$2')each(`$1', shift(shift($@)))')')

define(`lower', `translit(`$1', `A-Z_', `a-z-')')
define(`padded', `format(`%-18s', `$1')')

# Times may be written as 30m, 4h or 2d.
define(`last_char', `substr(`$1', decr(len(`$1')))')
define(`but_last', `substr(`$1', 0, decr(len(`$1')))')
define(`seconds',
  `ifelse(last_char(`$1'), `m', `eval(but_last(`$1') * 60)',
          last_char(`$1'), `h', `eval(but_last(`$1') * 3600)',
          last_char(`$1'), `d', `eval(but_last(`$1') * 86400)',
          `eval(`$1')')')

define(`NET', `192.0.2')
define(`next_address', 10)
define(`allocate',
  `NET.next_address`'define(`next_address', incr(next_address))')

define(`RECORD', `padded(`$1') IN format(`%-6s', `$2') $3
')

define(`ZONE', `define(`DOMAIN', `$1')dnl
$ORIGIN DOMAIN.
$TTL seconds(`$2')
')

define(`AUTHORITY', `dnl
RECORD(`@', `SOA', `ns1.DOMAIN. hostmaster.DOMAIN. (')dnl
    $1 ; serial
    seconds(`$2') ; refresh
    seconds(`$3') ; retry
    seconds(`$4') ; expire
    seconds(`$5') )
')

# A host also gets a reverse entry, which is kept for the end.
define(`HOST', `pushdef(`number', next_address)dnl
RECORD(lower(`$1'), `A', allocate)dnl
divert(1)RECORD(number, `PTR', lower(`$1').DOMAIN.)divert(0)dnl
popdef(`number')')

define(`ALIAS', `RECORD(lower(`$1'), `CNAME', lower(`$2'))')

define(`mail_rank', 0)
define(`MAILER', `define(`mail_rank', eval(mail_rank + 10))dnl
RECORD(`@', `MX', mail_rank lower(`$1'))')

define(`POOL', `forloop(`n', 1, `$2', `HOST(`$1'-n)')')

divert(0)dnl
; Generated from zones.m4, so edit that file.
ZONE(`office.example', `4h')
AUTHORITY(2024031801, `1d', `30m', `2w', `300')
RECORD(`@', `NS', `ns1')dnl
each(`MAILER', `Mail_Main', `Mail_Backup')
each(`HOST', `NS1', `Mail_Main', `Mail_Backup', `Files', `Wiki')
ALIAS(`Docs', `Wiki')dnl
ALIAS(`Scans', `Files')
ifdef(`SMALL_OFFICE', `POOL(`desk', 2)', `POOL(`desk', 6)')
$ORIGIN 2.0.192.in-addr.arpa.
undivert(1)dnl
