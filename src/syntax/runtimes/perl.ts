import type { Runtime } from "../runtime.ts";

const head = String.raw`{
  my ($out, %counts, $room);
  sub main::mbr_text {
    my ($v, $depth) = @_;
    $room--;
    return "undef" unless defined $v;
    unless (ref $v) {
      return $v if $v =~ /\A-?(0|[1-9]\d*)(\.\d*[1-9])?\z/;
      return '"' . $v =~ s/([^ !#%-?A-\[\]-~])/sprintf("\\x{%x}", ord $1)/ger . '"';
    }
    my $part = sub { ($depth ? main::mbr_text($_[0], $depth - 1) : undef) // 0 };
    return "[" . join(",", map { $room > 0 ? $part->($_) : () } @$v) . "]" if ref $v eq "ARRAY";
    return undef if ref $v ne "HASH";
    my $pair = sub { main::mbr_text($_[0], 0) . "=>" . $part->($v->{$_[0]}) };
    return "{" . join(",", map { $room > 0 ? $pair->($_) : () } sort keys %$v) . "}";
  }
  sub main::mbr_note :lvalue { main::mbr_report($_[0], $_[1]); $_[1] }
  sub main::mbr_peek($\[$@%]) {
    my $form = { ARRAY => '@{%s}', HASH => '%%{+%s}' }->{ref $_[1]};
    main::mbr_report($_[0], $form ? ($_[1], $form) : ${"$"}{$_[1]});
  }
  sub main::mbr_report {
    my ($key, $v, $form) = @_;
    return if ++$counts{$key} > $most;
    local ($!, $@);
    unless ($out) {
      $ENV{MBR_PROBE} ? open($out, ">>", $ENV{MBR_PROBE}) : open($out, ">&", \*STDERR);
      syswrite $out, '$mark' . "0 \t\n";
    }
    $room = 60;
    syswrite $out, '$mark' . "$key \t" . sprintf($form // "%s", main::mbr_text($v, 3) // "") . "\n";
  }
}
`;

export const perlRuntime: Runtime = {
  bind: "my $name=$value;",
  evaluate: "$_=$value;",
  show: "print($value);",
  placeTakers: "delete exists undef chomp chop \\ @ % & $ #",
  hasSigils: true,
  recorder: {
    head,
    wrap: "main::mbr_note($key,$value)",
    peek: "main::mbr_peek($key,$value);",
    visit: "main::mbr_report($key,0);",
    wrapsBefore: "->",
    avoids:
      /\bqw\s*(?:\([^)]*|\{[^}]*)|\b(?:print|printf|say|sort)[ (]+\$\w+ (?![-.,x] )|<\$\w+>|(?:\*|->|\$#|require )\$|\bsub \w* ?\(.*?\)/,
  },
};
